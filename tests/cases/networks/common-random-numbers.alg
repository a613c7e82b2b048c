// The k-th service gets the same draw whatever the servers, so the total work is the same.
algoritmo caso
  inteiro k <- 1;
  fonte f { taxa 1; limite 500; }
  centro c { servidores k; servico exponencial(0.9); disciplina ALEATORIA; }
  rota f -> c;
  simule;
  real servico <- c.servico_medio, intervalo <- c.intervalo_medio;
  k <- 3;
  simule;
  escreva(abs(servico - c.servico_medio) < 1e-9, " ", abs(intervalo - c.intervalo_medio) < 1e-9);
fimalgoritmo

// prints: verdadeiro verdadeiro
