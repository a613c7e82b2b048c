// More processes than stacks, each waiting deep in a recursion that holds a reference to a local.
algoritmo caso
  inteiro total;
  procedimento desce(inteiro n, ref inteiro soma)
    se n = 0 entao retorne; fimse
    espere(exponencial(1));
    desce(n - 1, soma);
    soma <- soma + n;
  fimprocedimento
  processo p(inteiro n)
    inteiro soma;
    desce(n, soma);
    total <- total + soma;
  fimprocesso
  processo chefe()
    tarefa t[40];
    para i de 1 ate 40 faca t[i] <- ative p(i); fimpara
    para i de 1 ate 40 faca junte(t[i]); fimpara
    escreva(total);
  fimprocesso
  ative chefe();
  simule;
fimalgoritmo

// prints: 11480
