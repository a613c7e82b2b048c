// The shift ends for good at 5: the four who came later are left, and no mean hides them.
algoritmo caso
  fonte f { intervalo 1; inicio 0.5; limite 9; }
  centro c { servico 0.25; servidores por_periodo([5, infinito], [1, 0]); }
  rota f -> c;
  defina tempo_de_simulacao 20;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c * incompletos 4 0
// empty: c * espera_media valor
