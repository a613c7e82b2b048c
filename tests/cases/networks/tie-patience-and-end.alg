// The second customer's patience runs out just as the server frees: it is served.
algoritmo caso
  fonte f { intervalo 1; inicio 0; lote 3; limite 3; }
  centro a { servico 0.3; paciencia 0.1 * 3; }
  centro b { servico 0.1; capacidade 1; quando_cheio bloqueia; }
  rota f -> a -> b;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: a * atendidos 2 0
// expect: a * desistencias 1 0
// expect: a * espera_de_todos 0.2 0.001%
