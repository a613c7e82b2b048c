// A real whose value is whole can be the index of a centre.
algoritmo caso
  parametro n = 4;
  fonte pecas { intervalo 10; }
  centro etapa[n] { servico indice; }
  rota pecas -> etapa[n] -> etapa[6 / 3];
  defina tempo_de_simulacao 100;
  simule;
  escreva(etapa[n].servico_medio, " ", etapa[n / 2].servico_medio);
fimalgoritmo

// prints: 4 2
