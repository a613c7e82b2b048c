// Each customer arrives just as the last one leaves, a second later, so nobody waits or is lost.
algoritmo caso
  real t[50000];
  para i de 1 ate tamanho(t) faca t[i] <- 1000.1 + i / 60; fimpara
  fonte f { instantes t; }
  centro c { servico 1 / 60; capacidade 1; }
  rota f -> c;
  simule;
  escreva(c.atendidos, " ", c.perdidos);
fimalgoritmo

// prints: 50000 0
