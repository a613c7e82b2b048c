// Buffer limitado, com um monitor
// Quem não pode seguir aguarda uma condição. O sinal entrega o monitor na hora, e por isso um
// "se" basta onde outras linguagens pedem um "enquanto".
algoritmo buffer_monitor
  parametro inteiro lugares = 4;
  medida idade;

  monitor buffer
    lista de real itens;   // cada item leva a hora em que ficou pronto
    condicao tem_lugar, tem_item;

    procedimento poe(real x)
      se tamanho(itens) = lugares entao aguarde(tem_lugar); fimse
      insira(itens, x);
      sinalize(tem_item);
    fimprocedimento

    funcao tira(): real
      se tamanho(itens) = 0 entao aguarde(tem_item); fimse
      real x <- retire(itens);
      sinalize(tem_lugar);
      retorne x;
    fimfuncao
  fimmonitor

  processo produtor()
    enquanto verdadeiro faca
      espere(exponencial(3));
      buffer.poe(relogio());
    fimenquanto
  fimprocesso

  processo consumidor()
    enquanto verdadeiro faca
      real pronto <- buffer.tira();
      observe(idade, relogio() - pronto);
      espere(exponencial(1.8));
    fimenquanto
  fimprocesso

  defina tempo_de_simulacao 1e5;
  para i de 1 ate 3 faca ative produtor(); fimpara
  para i de 1 ate 2 faca ative consumidor(); fimpara
  simule;
  escreva("Do produtor ao consumidor: ", idade.media:0:2, " min, em média");
fimalgoritmo
