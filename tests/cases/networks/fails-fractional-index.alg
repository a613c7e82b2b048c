// Must be refused.
algoritmo caso
  parametro n = 4;
  fonte pecas { intervalo 10; }
  centro etapa[n] { servico indice; }
  rota pecas -> etapa[n] -> etapa[n / 3];
  defina tempo_de_simulacao 100;
  simule;
fimalgoritmo

// fails: .alg:6
// fails: inteiro
