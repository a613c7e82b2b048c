// PS on two servers: three of work 2, 4 and 4 advance at 2/3 until 3, then two at 1 until 5.
algoritmo caso
  fonte f { intervalo 1; inicio 0; lote 3; limite 3; }
  centro c { servidores 2; servico sequencia([2, 4, 4]); disciplina PS; }
  rota f -> c;
  simule;
fimalgoritmo

// expect: c * resposta_media 4.333333333 1e-6
// expect: c * espera_media 1 1e-6
// expect: c * utilizacao 1 1e-6
// expect: c * servico_medio 3.333333333 1e-6
// expect: c * populacao_media 2.6 1e-6
