// With room for two and patience 2, the third is refused at once and the second at 2.
algoritmo caso
  centro c { capacidade 2; paciencia 2; }
  processo p(inteiro i)
    se requisite(c) entao
      espere(5);
      libere(c);
    senao
      escreva(i, " ", relogio());
    fimse
  fimprocesso
  para i de 1 ate 3 faca ative p(i); fimpara
  simule;
  escreva(c.perdidos, " ", c.desistencias, " ", c.espera_de_todos);
fimalgoritmo

// prints: 3 0
// prints: 2 2
// prints: 1 1 1
