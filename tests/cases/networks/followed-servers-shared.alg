// Two share one server until 2, with 3 of work left each, and then have one each.
algoritmo caso
  inteiro n <- 1;
  fonte f { intervalo 1; inicio 0; lote 2; limite 2; }
  centro c { servidores n; servico 4; disciplina PS; }
  processo gerente() espere(2); n <- 2; fimprocesso
  rota f -> c;
  ative gerente();
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c * resposta_media 5 0.001%
