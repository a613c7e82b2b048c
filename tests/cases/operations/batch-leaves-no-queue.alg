// Those who make up a batch in the instant that they arrive never waited.
algoritmo caso
  fonte f { instantes [0, 0, 0, 0.5]; }
  centro c { servico 1; lote 4; }
  rota f -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// run: --states
// expect: c * fila_maxima 1 0
