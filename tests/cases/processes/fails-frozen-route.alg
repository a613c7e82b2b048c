// Must be refused.
algoritmo caso
  fonte f { intervalo 1; inicio 0; limite 1; }
  processo pp()
  fimprocesso
  rota f -> pp -> pp;
  defina tempo_de_simulacao 5;
  simule;
fimalgoritmo

// fails: pp
