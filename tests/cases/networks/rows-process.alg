// A process reads the row of its customer, and inicio stands for the first interval. Only the last of
// the four, which comes at 13, gets to the process.
algoritmo caso
  fonte f { intervalo traco("rows.csv", "gap"); inicio 10; }
  processo p() espere(traco("rows.csv", "work")); fimprocesso
  rota f -> p se relogio() = 13;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: * * perdidos 3 0
// expect: * * resposta_media 8 0.001%
