// The second customer is lost, so the third still gets the third row: (10 + 30) / 2.
algoritmo caso
  fonte f { intervalo traco("trace-under-two-names.csv", "intervalo"); }
  centro c { capacidade 1; servico traco("./trace-under-two-names.csv", "servico"); }
  rota f -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c * servico_medio 20 1e-9
