// An expression that can be negative fails at the sample that is.
algoritmo caso
  fonte f { intervalo 1; limite 1000; }
  centro c { servico 1 - uniforme(0, 2); }
  rota f -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// fails: negativo
