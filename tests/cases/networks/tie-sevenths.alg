// Each departure coincides with an arrival.
algoritmo caso
  fonte f { intervalo 1/7; }
  centro c { servico 1; servidores 7; capacidade 7; }
  rota f -> c;
  defina tempo_de_simulacao 1000;
  simule;
fimalgoritmo

// expect: c * perdidos 0 1e-6
// expect: c * clientes 7000 1e-6
