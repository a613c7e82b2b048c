// A day of 1.440 minutes would be cut into thousands of periods.
algoritmo caso
  fonte f { taxa 1; }
  centro c { servico 0.5; }
  rota f -> c;
  defina tempo_de_simulacao 10080;
  defina periodo 1.440;
  simule;
  imprimeRelatorio();
fimalgoritmo

// error: 7 milhares
