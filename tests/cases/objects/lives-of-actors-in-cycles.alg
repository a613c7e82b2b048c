// A few actors in a cycle stop living when nothing else leads to any of them, and so does one that
// only they refer to. The two of Elo work for 1 + 1 and live until 10. Folha works for 4 of its 10.
algoritmo caso
  ator Folha()
    procedimento trabalhe() espere(4); fimprocedimento
  fimator
  ator Elo()
    Elo outro;
    Folha folha;
    procedimento ligue(Elo x, Folha f) outro <- x; folha <- f; espere(1); fimprocedimento
  fimator
  funcao anel(): Elo
    Elo a <- ative Elo(), b <- ative Elo();
    Folha f <- ative Folha();
    f.trabalhe();
    a.ligue(b, f);
    b.ligue(a, f);
    retorne a;
  fimfuncao
  processo dono() Elo a <- anel(); espere(10); fimprocesso
  ative dono();
  defina tempo_de_simulacao 100;
  simule;
  escreva(Elo.utilizacao, " ", Folha.utilizacao);
fimalgoritmo

// prints: 0.1 0.4
