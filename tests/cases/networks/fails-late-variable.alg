// The model may name a variable that is declared later, but not before its declaration has run.
algoritmo caso
  fonte f { taxa taxas[1]; limite 1; }
  rota f -> saida;
  simule;
  real taxas[1] <- [2];
fimalgoritmo

// fails: .alg:3
// fails: taxas
