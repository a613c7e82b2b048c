// The way out closes with a parameter, which only the run knows.
algoritmo caso
  parametro sai = 0;
  fonte f { taxa 1; }
  centro c { servico 0.1; }
  rota f -> c -> {c: 1 - sai, saida: sai};
  defina tempo_de_simulacao 10;
  simule;
  imprimeRelatorio();
fimalgoritmo

// fails: nunca
