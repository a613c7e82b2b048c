// Pairs that refer only to each other are freed, so the run needs little memory and most of the
// actors' lives are spent at work. The pair that a variable keeps, through a list, survives.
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
  escreva(Par.utilizacao > 0.1);
fimalgoritmo

// prints: -7
// prints: verdadeiro
