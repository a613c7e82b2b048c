// A visiting process queues behind the network's customer, and does not take the centre's route.
algoritmo caso
  fonte f { intervalo 1; inicio 0; limite 1; }
  centro c { servico 2; }
  centro d { servico 1; }
  rota f -> c -> d;
  processo p()
    visite(c);
    escreva(relogio());
  fimprocesso
  ative p();
  simule;
  escreva(c.clientes, " ", d.clientes);
fimalgoritmo

// prints: 4
// prints: 2 1
