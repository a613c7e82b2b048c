// 1e30 stands for never: the second of two waits 1.
algoritmo caso
  fonte f { intervalo 1; inicio 0; lote 2; limite 2; }
  centro c { servico 1; paciencia 1e30; falhas 1e30; reparo 1; }
  rota f -> c;
  simule;
fimalgoritmo

// expect: c * espera_media 0.5 1e-6
