// Nothing tells the time scale in advance: the second of each pair waits 3e-12.
algoritmo caso
  fonte f { intervalo 1e-11 * escolha(relogio() >= 0, 1, 2); lote 2; limite 200; }
  centro c { servico 3e-12 * escolha(relogio() >= 0, 1, 2); }
  rota f -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c * espera_media 1.5e-12 0.001%
