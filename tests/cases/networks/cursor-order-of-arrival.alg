// The source reads no file, so rows go by arrival: work 4, 1, 2 and 8 at 1, 2, 3 and 4.
// Under LIFO they start at 1, 15, 13 and 5.
algoritmo caso
  fonte f { intervalo 1; limite 4; }
  centro c { servico traco("rows.csv", "work"); disciplina LIFO; }
  rota f -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c * espera_media 6 0.001%
