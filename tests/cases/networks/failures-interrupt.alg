// Work on [0, 4], [6, 10] and [12, 14]: two interruptions.
algoritmo caso
  fonte f { intervalo 1; inicio 0; limite 1; }
  centro c { servico 10; falhas 4; reparo 2; }
  rota f -> c;
  simule;
fimalgoritmo

// expect: c * preempcoes 2 1e-6
