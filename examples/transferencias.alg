// Transferências entre contas
// O saque e o depósito acontecem juntos, ou não acontecem. Sem saldo na conta corrente, tenta-se a
// poupança; sem saldo em nenhuma, a transferência é recusada.
algoritmo transferencias
  constante correntistas = 20;
  fonte ordens { taxa 1; }
  medida recusada;

  registro Conta
    inteiro saldo <- 100;
    procedimento saque(inteiro valor)
      exija(saldo >= valor);
      saldo <- saldo - valor;
    fimprocedimento
    procedimento deposite(inteiro valor) saldo <- saldo + valor; fimprocedimento
  fimregistro

  Conta corrente[correntistas], poupanca[correntistas];

  procedimento transfira(ref Conta origem, ref Conta destino, inteiro valor)
    destino.deposite(valor);
    origem.saque(valor);   // se falha, o depósito é desfeito
  fimprocedimento

  processo ordem()
    inteiro a <- inteiro_aleatorio(1, correntistas), b <- inteiro_aleatorio(1, correntistas);
    inteiro valor <- inteiro_aleatorio(1, 80);
    logico sem_saldo;
    atomico
      transfira(corrente[a], poupanca[b], valor);
    ou_entao
      transfira(poupanca[a], corrente[b], valor);
    ou_entao
      sem_saldo <- verdadeiro;
    fimatomico
    observe(recusada, sem_saldo);
  fimprocesso

  funcao no_banco(): inteiro
    inteiro total;
    para i de 1 ate correntistas faca total <- total + corrente[i].saldo + poupanca[i].saldo; fimpara
    retorne total;
  fimfuncao
  resultado dinheiro = no_banco();

  rota ordens -> ordem;
  defina tempo_de_simulacao 1e5;
  simule;
  escreva("Recusadas: ", 100 * recusada.media:0:1, "%; no banco, como no início: ", dinheiro.media);
fimalgoritmo
