// Copies end at 1, 2, 3 and 2, 4, 6, so the two customers reach b at 3 and 6.
algoritmo caso
  fonte f { intervalo 1; inicio 0; lote 2; limite 2; }
  centro d[3] { servico indice; }
  centro b { servico 1; }
  rota f -> todos(d) -> b;
  simule;
fimalgoritmo

// expect: b * clientes 2 1e-6
// expect: * * resposta_media 5.5 1e-6
// expect: * * clientes 2 1e-6
// expect: * * atendidos 2 1e-6
// expect: * * populacao_media 1.571428571 1e-6
