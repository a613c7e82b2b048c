// A far fim must not coarsen the clock.
algoritmo caso
  fonte f { intervalo 0.1; fim 1e30; }
  centro c { servico 0.05; }
  rota f -> c;
  defina total_de_clientes 10;
  simule;
fimalgoritmo

// expect: c * servico_medio 0.05 1e-6
