// Must be refused.
algoritmo caso
  centro c { servidores 1; }
  processo p()
    requisite(c);
    espere(1);
  fimprocesso
  ative p();
  simule;
fimalgoritmo

// fails: .alg:5
// fails: libere
