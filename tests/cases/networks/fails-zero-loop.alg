// Must be refused.
algoritmo caso
  fonte f { taxa 1; }
  centro roda { servico 0; }
  rota f -> roda -> roda;
  defina tempo_de_simulacao 10;
  simule;
fimalgoritmo

// fails: .alg:4
// fails: roda
