// The urgent one finds the centre full, though the team has a free server. It displaces the other,
// who is lost for want of a place.
algoritmo caso
  fonte comum { instantes [0]; }
  fonte urgente { instantes [1]; prioridade 1; }
  centro c { servico 10; capacidade 1; disciplina PREEMPTIVA; }
  equipe t { servidores 2; atende c; }
  rota comum, urgente -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c comum perdidos 1 0
// expect: c urgente resposta_media 10 0.001%
// expect: t * utilizacao 0.5 0.001%
