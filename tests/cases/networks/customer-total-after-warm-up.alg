// The fifth customer after the warm-up enters at 8; waits are 3, 4, 5, 6 and 7.
algoritmo caso
  fonte f { intervalo 1; }
  centro c { servico 2; }
  rota f -> c;
  defina total_de_clientes 5;
  defina aquecimento 3;
  simule;
fimalgoritmo

// expect: c * clientes 5 1e-6
// expect: c * espera_media 5 1e-6
// expect: c * atendidos 2 1e-6
// expect: c * utilizacao 1 1e-6
// expect: * * duracao 5 1e-6
