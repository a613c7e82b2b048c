// The third customer to wait arrives at 4.
algoritmo caso
  fonte f { intervalo 1; limite 5; }
  centro c { servico 10; }
  rota f -> c;
  processo vigia()
    aguarde(c.na_fila >= 3);
    escreva(relogio());
    aguarde(c.presentes = 0);
    escreva(relogio());
  fimprocesso
  ative vigia();
  simule;
fimalgoritmo

// prints: 4
// prints: 51
