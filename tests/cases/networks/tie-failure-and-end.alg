// A service that ends as its server fails is complete; the next waits for the repair.
algoritmo caso
  fonte f { intervalo 1; inicio 0; lote 2; limite 2; }
  centro c { servico 4; falhas 4; reparo 2; }
  rota f -> c;
  simule;
fimalgoritmo

// expect: c * resposta_media 7 1e-6
// expect: c * espera_media 3 1e-6
