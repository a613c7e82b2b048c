// Closed from 0 to 5, 10 to 15 and so on. The first service opens a second server, for later shifts too.
// Starts: 5, then 8 and 8, then 15.
algoritmo caso
  inteiro n <- 1;
  fonte f { intervalo 1; inicio 0; lote 4; limite 4; }
  centro c { servidores por_periodo(5, [0, n]); servico 3; ao_sair { n <- 2; } }
  rota f -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c * espera_media 9 0.001%
// expect: c * atendidos 4 0
