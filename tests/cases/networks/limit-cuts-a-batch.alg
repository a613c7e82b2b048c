// Batches of 3 under a limit of 7 bring 3, 3 and 1.
algoritmo caso
  fonte f { intervalo 10; lote 3; limite 7; }
  centro c { servico 1; }
  rota f -> c;
  simule;
fimalgoritmo

// expect: c * clientes 7 1e-6
// expect: c * espera_media 0.8571428571 1e-6
// expect: c * intervalo_medio 3.333333333 1e-6
// expect: * * duracao 31 1e-6
