// A lock made of an atomic block is an M/M/1 queue, whoever goes first.
algoritmo caso
  fonte f { taxa 0.6; }
  logico ocupado;
  processo usa()
    atomico exija(nao ocupado); ocupado <- verdadeiro; fimatomico
    espere(exponencial(1));
    ocupado <- falso;
  fimprocesso
  rota f -> usa;
  defina tempo_de_simulacao 2e6;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: * * espera_media 1.5 3%
