// Two start at 0 and end at 6 and 8; from 5 the shift allows one, so the third starts at 8.
algoritmo caso
  fonte f { intervalo 1; inicio 0; lote 3; limite 3; }
  centro c { servico sequencia([6, 8, 2]); servidores por_periodo([5, infinito], [2, 1]); }
  rota f -> c;
  simule;
fimalgoritmo

// expect: c * espera_media 2.666666667 1e-6
// expect: c * utilizacao 1 1e-6
// expect: * * duracao 10 1e-6
