// Pairs that refer only to each other are freed, so the run needs little memory. Each of their
// 100,000 actors works for its whole life of 1. The pair that a variable keeps, through a list,
// survives: it works for 1 and lives for 500.
algoritmo caso
  ator Par(inteiro n)
    lista de Par outros;
    procedimento conheca(Par p) insira(outros, p); espere(1); fimprocedimento
    funcao do_outro(): inteiro retorne outros[1].proprio(); fimfuncao
    funcao proprio(): inteiro retorne n; fimfuncao
  fimator
  funcao novo_par(inteiro n): Par
    Par a <- ative Par(n), b <- ative Par(-n);
    a.conheca(b);
    b.conheca(a);
    retorne a;
  fimfuncao
  processo gerador()
    Par guardado <- novo_par(7);
    para i de 1 ate 50000 faca
      Par passageiro <- novo_par(i);
      se i mod 100 = 0 entao espere(1); fimse
    fimpara
    escreva(guardado.do_outro());
  fimprocesso
  ative gerador();
  simule;
  escreva(abs(Par.utilizacao - 100002 / 101000) < 1e-9);
fimalgoritmo

// prints: -7
// prints: verdadeiro
