// Of two equal customers the later to start is displaced, and resumes before the third of its class.
algoritmo caso
  fonte a { intervalo 1; inicio 0; limite 1; }
  fonte b { intervalo 1; inicio 1; limite 1; }
  fonte d { intervalo 1; inicio 2; limite 1; }
  fonte h { intervalo 1; inicio 3; limite 1; prioridade 1; }
  centro c { servidores 2; servico 10; servico 2 para h; disciplina PREEMPTIVA; }
  rota a, b, d, h -> c;
  simule;
fimalgoritmo

// expect: c a resposta_media 10 1e-6
// expect: c b resposta_media 12 1e-6
// expect: c b espera_media 2 1e-6
// expect: c b prob_espera 1 1e-6
// expect: c b preempcoes 1 1e-6
// expect: c d resposta_media 18 1e-6
