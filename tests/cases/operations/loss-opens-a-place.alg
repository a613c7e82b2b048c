// The second is blocked upstream until a failure costs the first its place, at 2.
algoritmo caso
  fonte f { instantes [0, 0]; }
  centro antes { servico 0.5; }
  centro c {
    servico 10; capacidade 1; quando_cheio bloqueia;
    falhas sequencia([2, 100]); reparo 1; interrompido perde;
  }
  rota f -> antes -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: antes * resposta_maxima 2 0.001%
// expect: c * resposta_media 11 0.001%
