algoritmo caso
  parametro carga[2] = [1, 2];
  escreva(soma(carga));
fimalgoritmo

// run: -D carga=1,2,3
// fails: recebeu
