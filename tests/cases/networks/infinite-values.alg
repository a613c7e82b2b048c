// Nobody waits in the infinite shift, from 5 on; nothing fails; only g gives up.
algoritmo caso
  fonte f { intervalo 1; inicio 0; lote 3; limite 3; }
  fonte g { intervalo 1; limite 1; }
  centro c {
    servidores por_periodo([5, infinito], [0, infinito]);
    servico 2; paciencia 1; paciencia infinito para f;
  }
  centro d { servico 1; falhas infinito; reparo 5; paciencia escolha(relogio() > 0, infinito, 0); }
  rota f, g -> c -> d;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c f espera_media 5 0.001%
// expect: c * desistencias 1 0
// expect: d * espera_media 1 0.001%
// expect: d * atendidos 3 0
