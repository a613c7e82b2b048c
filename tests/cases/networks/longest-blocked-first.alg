// The customer blocked at 1 enters before the one blocked at 2, whatever the order of declaration.
algoritmo caso
  fonte x { intervalo 1; inicio 0; limite 1; }
  fonte y { intervalo 1; inicio 0; limite 1; }
  fonte z { intervalo 1; inicio 0; limite 1; }
  centro a { servico 2; }
  centro b { servico 1; }
  centro c { servico 5; capacidade 1; quando_cheio bloqueia; }
  rota x -> a -> c;
  rota y -> b -> c;
  rota z -> c;
  simule;
fimalgoritmo

// expect: * y resposta_media 10 1e-6
// expect: * x resposta_media 15 1e-6
