// The condition stays true, so the loop never waits.
algoritmo caso
  inteiro pedidos <- 1;
  processo gira() enquanto verdadeiro faca aguarde(pedidos > 0); fimenquanto fimprocesso
  ative gira();
  defina tempo_de_simulacao 10;
  simule;
fimalgoritmo

// fails: relógio não avança
