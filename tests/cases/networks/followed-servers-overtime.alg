// Three start at 0. From 4 there is one server, so the fourth starts only when all three have ended.
// On duty: 3 until 10, counting overtime, and then 1.
algoritmo caso
  inteiro abertos <- 3;
  fonte f { intervalo 1; inicio 0; lote 4; limite 4; }
  centro c { servidores abertos; servico 10; }
  processo gerente() espere(4); abertos <- -1; abertos <- 1; fimprocesso
  rota f -> c;
  ative gerente();
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c * espera_media 2.5 0.001%
// expect: c * utilizacao 1 0.001%
