// The one worker is blocked at the first centre, and the second is full. That is a deadlock
// also while the worker is under repair.
algoritmo caso
  fonte f { instantes [0, 0]; }
  centro a { servico 1; }
  centro b { servico 1; capacidade 1; quando_cheio bloqueia; }
  equipe t { atende a, b; falhas 3; reparo 100; }
  fonte tarde { instantes [5]; }
  rota f -> a -> b;
  rota tarde -> saida;
  simule;
  imprimeRelatorio();
fimalgoritmo

// fails: impasse por bloqueio
