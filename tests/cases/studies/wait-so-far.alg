// The second customer waits 2 at a, none at b, and then 3 for the server that the first holds.
algoritmo caso
  fonte f { instantes [0, 0]; }
  centro a { servico 2; }
  centro b { servico 0 * cliente.espera; }
  centro posto { }
  processo etapa()
    requisite(posto);
    escreva(cliente.numero, " ", cliente.espera);
    espere(5);
    libere(posto);
  fimprocesso
  rota f -> a -> b -> etapa;
  simule;
  escreva(rede.espera_media);
fimalgoritmo

// prints: 1 0
// prints: 2 5
// prints: 2.5
