// It is M/M/2, with a wait of 1/3 at a load of 0.5, and what leaves it is Poisson.
algoritmo caso
  fonte f { taxa 1; }
  centro a { servico exponencial(1); }
  centro b { servico exponencial(0.5); }
  equipe t { servidores 2; atende a; }
  rota f -> a -> b;
  defina tempo_de_simulacao 1000;
  simule;
  imprimeRelatorio();
fimalgoritmo

// exact: a * espera_media 0.33333333
// exact: b * espera_media 0.5
// exact: t * utilizacao 0.5
