// Uma trava grossa ou várias finas?
// Cada transação mexe em duas linhas de uma tabela repartida entre as travas. Tomá-las sempre na
// mesma ordem evita o impasse. Mais travas reduzem a disputa, mas cada uma tem o seu custo.
algoritmo travas
  inteiro partes;
  parametro custo = 0.1;   // de tomar uma trava
  fonte transacoes { taxa 0.8; }

  monitor parte[partes]
    procedimento altere(inteiro outra)
      espere(custo);
      se outra > indice entao parte[outra].altere(outra); senao espere(exponencial(1)); fimse
    fimprocedimento
  fimmonitor

  processo transacao()
    inteiro a <- inteiro_aleatorio(1, partes), b <- inteiro_aleatorio(1, partes);
    parte[minimo(a, b)].altere(maximo(a, b));
  fimprocesso

  rota transacoes -> transacao;
  defina tempo_de_simulacao 2e5;
  defina unidade "ms";

  escreva("travas  espera  resposta  uso da primeira");
  para k de 0 ate 5 faca
    partes <- 2 ^ k;
    simule;
    escreva(partes:6, rede.espera_media:8:2, rede.resposta_media:10:2, parte[1].utilizacao:17:2);
  fimpara
fimalgoritmo
