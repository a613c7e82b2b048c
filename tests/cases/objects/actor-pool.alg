// Two M/M/1 mailboxes at 0.5, measured together, with their callers' waits end to end.
algoritmo caso
  ator Disco()
    funcao le(): real retorne espere(exponencial(1)); fimfuncao
  fimator
  Disco d[2] <- [ative Disco(), ative Disco()];
  fonte f { taxa 1; }
  processo pede() d[inteiro_aleatorio(1, 2)].le(); fimprocesso
  rota f -> pede;
  defina tempo_de_simulacao 1e6;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: Disco * utilizacao 0.5 2%
// expect: Disco * espera_media 1 3%
// expect: Disco * vazao 1 2%
// expect: * * espera_media 1 3%
// expect: * * resposta_media 2 3%
