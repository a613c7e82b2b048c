// Half the time at the rate r, which is 0, then 2, and 4 after the source has ended: 5e4 * 2 arrivals.
algoritmo caso
  real r;
  fonte f { taxa por_periodo(10, [r, 0]); inicio 20; fim 2e5; }
  centro c { servidores infinito; servico 1; }
  processo muda() espere(1e5); r <- 2; espere(1e5); r <- 4; fimprocesso
  rota f -> c;
  ative muda();
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c * clientes 100000 1.5%
