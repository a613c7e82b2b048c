// Server 1 fails at 2 and its customer goes on at once on server 2, which lasts until 100.
algoritmo caso
  fonte f { intervalo 1; inicio 0; limite 1; }
  centro c { servidores 2; servico 5; falhas sequencia([2, 100, 100]); reparo 50; }
  rota f -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c * resposta_media 5 0.001%
// expect: c * utilizacao 0.5 0.001%
// expect: c * fracao_em_reparo 0.3 0.001%
