// Two work on [0, 10], but the shift drops to one at 2. The urgent one cannot start until 10.
algoritmo caso
  fonte baixa { intervalo 1; inicio 0; lote 2; limite 2; }
  fonte alta { intervalo 3; limite 1; prioridade 1; }
  centro c { servico 10; disciplina PREEMPTIVA; servidores por_periodo([2, infinito], [2, 1]); }
  rota baixa, alta -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c alta espera_media 7 0.001%
// expect: c * utilizacao 1 0.001%
// expect: c * preempcoes 0 0
