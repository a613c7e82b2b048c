// Two fit; each later message waits for a receipt.
algoritmo caso
  canal c: texto capacidade 2;
  processo manda()
    para i de 1 ate 4 faca envie(c, "m" + "sg"); escreva(i, " ", relogio(), " ", c.na_fila); fimpara
  fimprocesso
  processo recebe()
    enquanto verdadeiro faca espere(10); texto t <- receba(c); fimenquanto
  fimprocesso
  ative manda(); ative recebe();
  simule;
fimalgoritmo

// prints: 1 0 1
// prints: 2 0 2
// prints: 3 10 2
// prints: 4 20 2
