// Of arrivals at 0, 1, ..., 10, the window (5, 10] holds five, and five ends of service.
algoritmo caso
  fonte f { intervalo 1; inicio 0; }
  centro c { servico 1; }
  rota f -> c;
  defina tempo_de_simulacao 10;
  defina aquecimento 5;
  simule;
fimalgoritmo

// expect: c * clientes 5 1e-6
// expect: c * atendidos 5 1e-6
// expect: c * vazao 1 1e-6
// expect: c * utilizacao 1 1e-6
// expect: c * prob_espera 0 1e-6
// expect: c * intervalo_medio 1 1e-6
// expect: * * duracao 5 1e-6
// expect: * * clientes 5 1e-6
// expect: * * atendidos 5 1e-6
