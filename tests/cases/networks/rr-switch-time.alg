// Slices of 1 plus 0.5: work 2 and 1.5 run a, b, a, b and end at 4.5 and 5.5.
algoritmo caso
  fonte f { intervalo 1; inicio 0; lote 2; limite 2; }
  centro c { servico sequencia([2, 1.5]); disciplina RR(1, 0.5); }
  rota f -> c;
  simule;
fimalgoritmo

// expect: c * resposta_media 5 1e-6
// expect: c * utilizacao 1 1e-6
// expect: c * atendidos 2 1e-6
// expect: * * duracao 5.5 1e-6
