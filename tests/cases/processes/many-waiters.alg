// 100,000 wait for their turn and as many for stock, which takes hours if each write tests them all.
algoritmo caso
  constante n = 100000;
  inteiro vez, estoque, servidos;
  processo senha(inteiro i) aguarde(vez = i); espere(1); vez <- vez + 1; fimprocesso
  processo compra(inteiro k) aguarde(estoque >= k); estoque <- estoque - k; servidos <- servidos + 1; fimprocesso
  processo repoe() vez <- 1; para i de 1 ate 2 * n faca espere(1); estoque <- estoque + 1; fimpara fimprocesso
  resultado feitos = vez + servidos;
  para i de n ate 1 passo -1 faca ative senha(i); ative compra(1 + i mod 2); fimpara
  ative repoe();
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: feitos * media 200001 0
