// Three at 0 with service 2 and patience 3: waits 0 and 2, and the third gives up at 3.
algoritmo caso
  fonte f { intervalo 1; inicio 0; lote 3; limite 3; }
  centro c { servico 2; paciencia 3; meta_de_espera 2; }
  rota f -> c;
  simule;
fimalgoritmo

// expect: c * desistencias 1 1e-6
// expect: c * prob_desistencia 0.3333333333 1e-6
// expect: c * espera_media 1 1e-6
// expect: c * espera_de_todos 1.666666667 1e-6
// expect: c * prob_espera 0.6666666667 1e-6
// expect: c * nivel_de_servico 0.6666666667 1e-6
// expect: c * espera_dos_que_esperam 2 1e-6
// expect: c * fila_media 1.25 1e-6
// expect: c * resposta_media 3 1e-6
// expect: * * desistencias 1 1e-6
// expect: * * atendidos 2 1e-6
// expect: * * resposta_media 3 1e-6
// expect: * * duracao 4 1e-6
