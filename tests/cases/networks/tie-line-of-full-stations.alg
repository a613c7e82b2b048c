// Everybody moves up one place at each whole minute, so nobody is lost or blocked.
algoritmo caso
  fonte f { intervalo 1; limite 50; }
  centro a { servico 1; }
  centro b { servico 1; capacidade 1; }
  centro c { servico 1; capacidade 1; quando_cheio bloqueia; }
  centro d { servico 1; capacidade 1; quando_cheio bloqueia; }
  rota f -> a -> b -> c -> d;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: * * perdidos 0 0
// expect: * * resposta_media 4 0
// expect: b * fracao_bloqueada 0 0
