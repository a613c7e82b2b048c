// A block's wait counts at the semaphore that held it back: 0, 4 and 0 at one fork, and none at the
// other. The second customer's next block starts afresh.
algoritmo caso
  semaforo livre = 9;
  semaforo garfo = 1;
  fonte f { instantes [0, 1]; }
  processo p()
    atomico adquira(livre); adquira(garfo); fimatomico
    espere(5);
    sinalize(garfo);
    se relogio() = 10 entao atomico adquira(garfo); fimatomico fimse
  fimprocesso
  rota f -> p;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: garfo * clientes 3 0
// expect: garfo * espera_media 1.3333333 0.001%
// expect: garfo * fila_media 0.4 0.001%
// expect: livre * espera_media 0 0
