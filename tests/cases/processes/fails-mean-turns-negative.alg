// The error is the distribution's, even after many good draws at the same place.
// fails: exponencial
algoritmo caso
  processo p()
    para i de 1 ate 100 faca espere(exponencial(escolha(i < 40, 1, -1))); fimpara
  fimprocesso
  ative p();
  simule;
fimalgoritmo
