algoritmo caso
  inteiro v[3];
  processo espera() aguarde(soma(v) >= 3); escreva(relogio()); fimprocesso
  processo enche() para i de 1 ate 3 faca espere(1); v[i] <- 1; fimpara fimprocesso
  ative espera();
  ative enche();
  simule;
fimalgoritmo

// prints: 3
