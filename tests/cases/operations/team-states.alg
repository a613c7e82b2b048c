// A team's servers in use, and the customers at its centres; aguarde notices them change.
algoritmo caso
  fonte f { instantes [1, 2]; }
  fonte g { instantes [3, 4]; }
  centro a { servico 10; ocupa 2; }
  centro b { servico 10; }
  equipe t { servidores 4; atende a, b; }
  rota f -> a;
  rota g -> b;
  processo vigia()
    aguarde(t.ocupados = 4);
    escreva(relogio(), " ", t.na_fila, " ", t.presentes);
    aguarde(t.na_fila >= 2);
    escreva(relogio(), " ", t.ocupados, " ", t.presentes);
    aguarde(t.ocupados < 3);
    escreva(relogio(), " ", t.ocupados, " ", t.presentes);
  fimprocesso
  ative vigia();
  simule;
fimalgoritmo

// prints: 2 0 2
// prints: 4 4 4
// prints: 12 2 2
