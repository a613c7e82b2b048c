// A record follows its ref wherever the list moves it, and an index is used after the value.
algoritmo caso
  registro Conta inteiro saldo; fimregistro
  lista de Conta contas <- [Conta(1)];
  lista de inteiro l <- [0];
  procedimento cresce(ref Conta c)
    para i de 1 ate 1000 faca insira(contas, Conta(), 1); fimpara
    c.saldo <- 5;
  fimprocedimento
  procedimento some(ref inteiro saldo)
    Conta tirada <- retire(contas, 1001);
    saldo <- saldo + 1;
    escreva(tirada.saldo, " ", saldo);
  fimprocedimento
  funcao enche(): inteiro
    para i de 1 ate 1000 faca insira(l, i); fimpara
    retorne 9;
  fimfuncao
  procedimento encolhe(ref inteiro x) retire(l); fimprocedimento
  cresce(contas[1]);
  some(contas[1001].saldo);
  l[1] <- enche();
  escreva(l[1]);
  encolhe(l[2]);
fimalgoritmo

// prints: 5 6
// prints: 9
// fails: .alg:19
