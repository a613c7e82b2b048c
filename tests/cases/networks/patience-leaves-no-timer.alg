// A patience that no longer matters does not hold the window open.
algoritmo caso
  fonte f { intervalo 1; inicio 0; lote 2; limite 2; }
  centro c { servico 1; paciencia 100; }
  rota f -> c;
  simule;
fimalgoritmo

// expect: * * duracao 2 1e-6
