// Each espere takes the mean of its own turn, whether or not that is the mean of the turn before.
// With 40,000 and 20,000 holds, the standard errors are 0.5% and 0.7%.
// expect: curta * media 1 3%
// expect: longa * media 100 3%
algoritmo caso
  medida curta;
  medida longa;
  processo p()
    para i de 1 ate 60000 faca
      real desde <- relogio();
      espere(exponencial(escolha(i mod 3 = 0, 100, 1)));
      se i mod 3 = 0 entao observe(longa, relogio() - desde); senao observe(curta, relogio() - desde); fimse
    fimpara
  fimprocesso
  ative p();
  simule;
  imprimeRelatorio();
fimalgoritmo
