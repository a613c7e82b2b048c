// Must be refused.
algoritmo caso
  fonte f { taxa 2; }
  centro lento { servico 1; }
  rota f -> lento;
  defina tempo_de_simulacao 1e9;
  simule;
fimalgoritmo

// run: --max-present 1000
// fails: lento
// fails: --max-present
