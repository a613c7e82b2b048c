// b serves 1 on [1, 11]. 2 waits there from 2 and gives up at 6, which lets in 3, blocked since 3.
algoritmo caso
  fonte f { intervalo 1; inicio 0; limite 3; }
  centro a { servico 1; }
  centro b { servico 10; capacidade 2; quando_cheio bloqueia; paciencia 4; }
  rota f -> a -> b;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: * * duracao 11 0
// expect: a * fracao_bloqueada 0.27272727 0.001%
// expect: a * resposta_media 2 0.001%
// expect: b * desistencias 2 0
