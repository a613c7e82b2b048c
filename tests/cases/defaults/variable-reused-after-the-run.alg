// What the main program assigns between or after simulations is its own to read.
algoritmo caso
  inteiro k <- 1, n;
  fonte f { intervalo 1; }
  centro c { servidores k; servico 0.5; ao_sair { k <- 3; n <- n + 1; } }
  rota f -> c;
  defina tempo_de_simulacao 10;
  simule;
  k <- k + 1;
  simule;
  n <- 7;
  escreva(k, " ", n);
fimalgoritmo

// prints: 2 7
