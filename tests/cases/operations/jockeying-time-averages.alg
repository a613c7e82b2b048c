// The third waits 5 at the first member and moves when the second opens, where nobody ever waits.
// Of 25 minutes, the lines hold 5 + 10 and 0, and the members 5 + 10 + 20 and 20.
algoritmo caso
  fonte f { instantes [0, 0, 0]; }
  centro c[2] {
    servico 10 * indice;
    troca_de_fila 2;
    servidores por_periodo([5, infinito], [2 - indice, 1]);
  }
  rota f -> c[1];
  defina periodo 4;
  simule;
  imprimeRelatorio();
fimalgoritmo

// run: --periods
// expect: c[1] * fila_media 0.6 0.001%
// expect: c[2] * fila_media 0 1e-9
// expect: c[1] * populacao_media 1.4 0.001%
// expect: c[2] * populacao_media 0.8 0.001%
// expect: c[1] * fila_media[2] 1.25 0.001%
