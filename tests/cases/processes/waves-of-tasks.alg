// Waves of tasks of two kinds start where others ended or were cancelled, some waves with more tasks
// than there are stacks. A wave of n adds n (n + 1) / 2 and takes away 2 n: 5 for 5, and 4850 for 100.
// expect: total * media 14565 0
algoritmo caso
  inteiro soma;
  resultado total = soma;
  processo acrescenta(inteiro i)
    espere(1 + i mod 3);
    soma <- soma + i;
  fimprocesso
  processo retira(inteiro a, inteiro b)
    espere(2);
    soma <- soma - (a - b);
  fimprocesso
  processo ondas()
    para onda de 1 ate 6 faca
      para i de 1 ate escolha(onda mod 2 = 0, 100, 5) faca
        ative acrescenta(i);
        cancele(ative acrescenta(1000));
        ative retira(i + 2, i);
      fimpara
      espere(10);
    fimpara
  fimprocesso
  ative ondas();
  simule;
  imprimeRelatorio();
fimalgoritmo
