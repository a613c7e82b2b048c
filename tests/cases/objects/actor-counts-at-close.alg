// Messages count from when they are sent, before the actor has had its turn.
algoritmo caso
  ator A() procedimento f() espere(1); fimprocedimento fimator
  processo p()
    A a <- ative A();
    espere(1);
    a.f(); a.f();
    escreva(A.presentes, " ", A.ocupados, " ", A.na_fila);
    encerre();
  fimprocesso
  ative p();
  simule;
  escreva(A.clientes);
fimalgoritmo

// prints: 2 1 1
// prints: 2
