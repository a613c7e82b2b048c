algoritmo caso
  fonte f { intervalo traco("fora-de-ordem.csv", "chegada"); }
  centro c { servico 1; }
  rota f -> c;
  simule;
fimalgoritmo

// fails: instantes
