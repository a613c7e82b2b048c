// After encerre(), a process left waiting is no deadlock.
algoritmo caso
  centro c { }
  semaforo s = 0;
  processo a() requisite(c); adquira(s); libere(c); fimprocesso
  processo b() espere(3); encerre(); fimprocesso
  ative a();
  ative b();
  simule;
fimalgoritmo

// expect: c * utilizacao 1 1e-6
