// Three of ten get stock. The mean of those alone would hide the other seven, so there is none.
algoritmo caso
  medida demora;
  inteiro estoque <- 3;
  processo fregues() real desde <- relogio(); aguarde(estoque > 0); estoque <- estoque - 1; observe(demora, relogio() - desde); fimprocesso
  processo rua() para i de 1 ate 10 faca espere(1); ative fregues(); fimpara fimprocesso
  ative rua();
  simule;
  imprimeRelatorio();
fimalgoritmo

// empty: demora * media valor
// says: não chegaram ao fim
