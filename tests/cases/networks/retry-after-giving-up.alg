// The second customer gives up at 1 and 4, is back at 3 and 6, and is served from 6 to 11.
algoritmo caso
  fonte f { intervalo 1; inicio 0; lote 2; limite 2; }
  centro c { servico 5; paciencia 1; }
  centro orbita { servidores infinito; servico 2; }
  rota f -> c;
  rota c.desistencias -> orbita -> c;
  simule;
fimalgoritmo

// expect: c * clientes 4 1e-6
// expect: c * desistencias 2 1e-6
// expect: c * atendidos 2 1e-6
// expect: * * desistencias 0 1e-6
// expect: * * resposta_media 8 1e-6
// expect: * * clientes 2 1e-6
// expect: * * espera_media 1 1e-6
