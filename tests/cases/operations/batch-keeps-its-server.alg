// The operator goes back to the oven, where one has waited 9, though the first load reaches
// packing in that very instant. The two then wait 10 and 3 there.
algoritmo caso
  fonte f { instantes [0, 1]; }
  centro forno { servico 10; lote 4; }
  centro embalagem { servico 3; }
  equipe operador { atende forno, embalagem; }
  rota f -> forno -> embalagem;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: forno * espera_media 4.5 0.001%
// expect: embalagem * espera_media 6.5 0.001%
