// A displaced customer has begun service, so its patience no longer runs.
algoritmo caso
  fonte a { intervalo 1; inicio 0; limite 1; }
  fonte h { intervalo 1; inicio 1; limite 1; prioridade 1; }
  centro c { servico 5; paciencia 2; disciplina PREEMPTIVA; }
  rota a, h -> c;
  simule;
fimalgoritmo

// expect: c * desistencias 0 1e-6
// expect: c * resposta_media 7.5 1e-6
