// Buffer limitado, com um ator
// O comportamento diz que mensagens ele aceita; as outras ficam na caixa, em ordem.
algoritmo buffer_ator
  parametro inteiro lugares = 4;
  medida idade;

  ator Buffer(inteiro limite)
    lista de real itens;   // cada item leva a hora em que ficou pronto
    comportamento vazio aceita poe;
    comportamento parcial aceita poe, tira;
    comportamento cheio aceita tira;

    // É uma função para que o produtor espere a resposta; um procedimento não o seguraria.
    funcao poe(real x): logico
      insira(itens, x);
      se tamanho(itens) = limite entao assuma(cheio); senao assuma(parcial); fimse
      retorne verdadeiro;
    fimfuncao

    funcao tira(): real
      se tamanho(itens) = 1 entao assuma(vazio); senao assuma(parcial); fimse
      retorne retire(itens);
    fimfuncao
  fimator

  Buffer buffer <- ative Buffer(lugares);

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
