// SRPT: work 5 at 0, 2 at 1 and 2 at 2 end at 9, 3 and 5.
algoritmo caso
  fonte f { intervalo 1; inicio 0; limite 3; }
  centro c { servico sequencia([5, 2, 2]); disciplina SRPT; }
  rota f -> c;
  simule;
fimalgoritmo

// expect: c * resposta_media 4.666666667 1e-6
// expect: c * preempcoes 1 1e-6
// expect: c * espera_media 1.666666667 1e-6
// expect: c * servico_medio 3 1e-6
// expect: c * prob_espera 0.6666666667 1e-6
