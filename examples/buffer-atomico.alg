// Buffer limitado, com blocos atômicos
// Cada operação diz o que exige, e ninguém precisa avisar ninguém.
algoritmo buffer_atomico
  parametro inteiro lugares = 4;
  medida idade;
  lista de real itens;   // cada item leva a hora em que ficou pronto

  procedimento poe(real x)
    atomico
      exija(tamanho(itens) < lugares);
      insira(itens, x);
    fimatomico
  fimprocedimento

  funcao tira(): real
    atomico
      exija(tamanho(itens) > 0);
      retorne retire(itens);
    fimatomico
  fimfuncao

  processo produtor()
    enquanto verdadeiro faca
      espere(exponencial(3));
      poe(relogio());
    fimenquanto
  fimprocesso

  processo consumidor()
    enquanto verdadeiro faca
      real pronto <- tira();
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
