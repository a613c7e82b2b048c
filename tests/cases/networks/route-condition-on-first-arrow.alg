// se guards only the first arrow, so the customer sent to a at 0 still goes on to b at 5.
algoritmo caso
  fonte f { intervalo 10; inicio 0; limite 2; }
  centro a { servico 5; }
  centro b { servico 1; }
  centro c { servico 2; }
  rota f -> a -> b se relogio() < 1;
  rota f -> c;
  simule;
fimalgoritmo

// expect: b * clientes 1 1e-6
// expect: c * clientes 1 1e-6
