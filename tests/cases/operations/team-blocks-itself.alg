// The only server is blocked at a, waiting for a place at b, which it would have to serve.
algoritmo caso
  fonte f { instantes [0, 0]; }
  centro a { servico 1; }
  centro b { servico 1; capacidade 1; quando_cheio bloqueia; }
  equipe t { atende a, b; }
  rota f -> a -> b;
  simule;
fimalgoritmo

// fails: impasse por bloqueio
