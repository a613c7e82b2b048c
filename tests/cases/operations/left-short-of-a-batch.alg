// The report says why the last one is never served.
algoritmo caso
  fonte f { instantes [1, 2, 3]; }
  centro c { servico 1; lote 2; lote_minimo 2; }
  rota f -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c * incompletos 1 0
// says: espera_do_lote
