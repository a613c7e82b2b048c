// Of four at once, one is served at a, one at b, one gives up at b and one is lost there.
algoritmo caso
  fonte f { intervalo 1; lote 4; limite 4; }
  centro a { capacidade 1; servico 5; }
  centro b { capacidade 2; servico 5; paciencia 2; }
  processo tenta() se nao visite(a) entao logico foi <- visite(b); fimse fimprocesso
  processo anota() fimprocesso
  rota f -> tenta -> anota -> saida;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: * * atendidos 2 0
// expect: * * desistencias 1 0
// expect: * * perdidos 1 0
