// A batch shares its row, whatever the order of service, and the third row gives up unserved.
// Work done: 4, 1, 1 and 8.
algoritmo caso
  fonte f { intervalo traco("rows.csv", "gap"); lote traco("rows.csv", "size"); }
  centro c { servico 1 * traco("rows.csv", "work"); paciencia 2 * traco("rows.csv", "patience"); disciplina LIFO; }
  rota f -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c * clientes 5 0
// expect: c * desistencias 1 0
// expect: c * servico_medio 3.5 0.001%
