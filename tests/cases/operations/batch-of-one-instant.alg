// The only source's arrivals of one instant all make the batch, as does one at its deadline.
algoritmo caso
  fonte f { instantes [0, 0, 0, 10, 15]; }
  centro c { servico 1; lote 4; lote_minimo 3; espera_do_lote 5; }
  rota f -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c * lote_medio 2.5 0.001%
// expect: c * espera_media 1 0.001%
