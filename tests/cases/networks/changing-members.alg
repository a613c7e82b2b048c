// An index may change for each customer inside menor_fila and todos.
algoritmo caso
  // Nobody leaves before 100. Odd customers find more free servers at c[2] than at d, and even
  // ones more at d than at c[1].
  fonte f { intervalo 1; limite 4; atributo lado = cliente.numero mod 2 + 1; }
  centro c[2] { servidores 8 * indice - 7; servico 100; }
  centro d { servidores 3; servico 100; }
  rota f -> menor_fila(c[cliente.lado], d);

  // Each customer's copies take 5 at fixo and 4 or 8 at ramo, so they end after 5 and 8.
  fonte g { intervalo 10; limite 2; atributo n = sequencia([0, 1]); }
  centro porta[1] { servico 0; }
  centro ramo[2] { servico 4 * indice; }
  centro fixo { servico 5; }
  rota g -> porta[1];
  rota porta -> todos(ramo[indice + cliente.n], fixo);

  // Ties are at random among all the members.
  fonte h { intervalo 0.01; limite 9000; atributo n = 1; }
  centro livre[3] { servico 0.001; }
  rota h -> menor_fila(livre[cliente.n], livre[2], livre[3]);
  simule;
fimalgoritmo

// expect: c[2] * clientes 2 0
// expect: d * clientes 2 0
// expect: ramo[1] * clientes 1 0
// expect: ramo[2] * clientes 1 0
// expect: * g resposta_media 6.5 1e-9
// expect: livre[1] * clientes 3000 180
// expect: livre[3] * clientes 3000 180
