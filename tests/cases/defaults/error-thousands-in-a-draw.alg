// A failure every ten minutes, where one in ten thousand was meant.
algoritmo caso
  fonte f { taxa 0.1; }
  centro c {
    servico normal(5.000, 0.250);
    falhas exponencial(10.000);
    reparo 240;
  }
  rota f -> c;
  defina tempo_de_simulacao 1000;
  simule;
  imprimeRelatorio();
fimalgoritmo

// error: 6 milhares
