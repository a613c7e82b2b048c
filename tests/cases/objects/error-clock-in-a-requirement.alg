// The passing of time wakes no block, also where a function reads the clock. A message may hold it.
algoritmo caso
  canal c[2]: real;
  funcao tarde(): logico retorne relogio() > 5; fimfuncao
  processo p()
    atomico envie(c[1], relogio()); real x <- receba(c[1 + piso(relogio())]); fimatomico
    atomico exija(tarde()); fimatomico
  fimprocesso
  ative p();
  simule;
fimalgoritmo

// error: 7 relógio
