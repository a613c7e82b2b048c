// Two actors that the main program introduced call one another.
algoritmo caso
  ator No()
    No vizinho;
    procedimento conhece(No outro) vizinho <- outro; fimprocedimento
    funcao pergunta(): inteiro retorne vizinho.pergunta(); fimfuncao
  fimator
  No a <- ative No(), b <- ative No();
  a.conhece(b); b.conhece(a);
  processo p() escreva(a.pergunta()); fimprocesso
  ative p();
  simule;
fimalgoritmo

// fails: deadlock
