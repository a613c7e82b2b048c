// 100,000 wait for their turn, as many for stock and for a flag, which takes hours if each write tests them all.
algoritmo caso
  constante n = 100000;
  inteiro vez, estoque, servidos;
  logico livre;
  processo senha(inteiro i) aguarde(vez = i); espere(1); vez <- vez + 1; fimprocesso
  processo compra(inteiro k) aguarde(estoque >= k); estoque <- estoque - k; servidos <- servidos + 1; fimprocesso
  processo passa() aguarde(livre); livre <- falso; espere(1); livre <- verdadeiro; fimprocesso
  processo repoe() vez <- 1; livre <- verdadeiro; para i de 1 ate 2 * n faca espere(1); estoque <- estoque + 1; fimpara fimprocesso
  resultado feitos = vez + servidos;
  para i de n ate 1 passo -1 faca ative senha(i); ative passa(); ative compra(1 + i mod 2); fimpara
  ative repoe();
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: feitos * media 200001 0
