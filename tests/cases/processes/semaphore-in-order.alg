// A semaphore is first come first served: the request for 1 waits behind the request for 3.
algoritmo caso
  semaforo s = 2;
  processo pede(inteiro n)
    adquira(s, n);
    escreva(n, " ", relogio(), " ", s.valor);
  fimprocesso
  processo repoe()
    para i de 1 ate 2 faca
      espere(1);
      sinalize(s);
    fimpara
  fimprocesso
  ative pede(3);
  ative pede(1);
  ative repoe();
  simule;
fimalgoritmo

// prints: 3 1 0
// prints: 1 2 0
