// Each customer needs 0.6 + 0.41 of the one worker, which a run this short cannot show.
// The second centre's arrivals depend on the first, so neither has an exact wait.
algoritmo caso
  fonte f { taxa 1; }
  centro a { servico exponencial(0.6); }
  centro b { servico exponencial(0.41); }
  equipe t { atende b, a; }
  rota f -> a -> b;
  defina tempo_de_simulacao 200;
  simule;
  imprimeRelatorio();
fimalgoritmo

// says: 'a' está sobrecarregado (carga 1.01
// empty: a * espera_media exato
