// One written rodizio has one turn counter, whichever source uses it.
algoritmo caso
  fonte x { intervalo 1; inicio 0; limite 1; }
  fonte y { intervalo 1; inicio 1; limite 1; }
  centro a[2] { servico 1; }
  rota x, y -> rodizio(a);
  simule;
fimalgoritmo

// expect: a[1] x clientes 1 1e-6
// expect: a[2] y clientes 1 1e-6
