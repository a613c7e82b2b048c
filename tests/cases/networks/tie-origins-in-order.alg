// Two reach a single place at once: the origin declared first gets it.
algoritmo caso
  fonte x { intervalo 1; inicio 0; limite 1; }
  fonte y { intervalo 1; inicio 1; limite 1; }
  fonte z { intervalo 1; inicio 2; limite 1; }
  centro b { servico 1; }
  centro a { servico 2; }
  centro c { servico 5; capacidade 1; }
  rota z -> c;
  rota x -> a -> c;
  rota y -> b -> c;
  simule;
fimalgoritmo

// expect: c y perdidos 0 1e-6
// expect: c x perdidos 1 1e-6
// expect: c z perdidos 1 1e-6
