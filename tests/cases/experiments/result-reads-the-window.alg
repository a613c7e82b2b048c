// A resultado sees the variables as the window left them: services ended at 3 and 5.
algoritmo caso
  inteiro n;
  fonte f { intervalo 1; }
  centro c { servico 2; ao_sair { n <- n + 1; } }
  rota f -> c;
  resultado contados = n;
  defina tempo_de_simulacao 5;
  simule;
fimalgoritmo

// expect: contados * media 2 1e-6
