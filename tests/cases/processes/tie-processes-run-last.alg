// Processes run last at an instant, so this one sees the customer who arrived at 1.
algoritmo caso
  fonte f { intervalo 1; limite 1; }
  centro c { servico 1; }
  rota f -> c;
  processo olha()
    espere(1);
    escreva(c.presentes);
    espere(1);
    escreva(c.presentes);
  fimprocesso
  ative olha();
  simule;
fimalgoritmo

// prints: 1
// prints: 0
