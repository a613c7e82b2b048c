// Arrivals at 0.1, 0.2 and 0.3: fim includes its own instant, on paper.
algoritmo caso
  fonte f { intervalo 0.1; fim 0.3; }
  centro c { servico 0.05; }
  rota f -> c;
  simule;
fimalgoritmo

// expect: c * clientes 3 1e-6
// expect: c * intervalo_medio 0.1 1e-6
// expect: * * duracao 0.35 1e-6
