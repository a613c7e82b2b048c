// The rule for a bare normal holds when its mean changes during the run.
algoritmo caso
  fonte f { intervalo 1; }
  centro c { servidores infinito; servico normal(10 - relogio(), 1); }
  rota f -> c;
  defina tempo_de_simulacao 9;
  simule;
fimalgoritmo

// fails: .alg:4
// fails: lognormal
