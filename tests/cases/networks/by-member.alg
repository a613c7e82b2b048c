// Properties and routes that depend on indice, and lists that are arrays.
algoritmo caso
  fonte f { intervalo sequencia(passos); limite 4; atributo tipo = sequencia([1, 2]); }
  centro a[n] { servidores indice; servico indice; }
  centro b[n] { servico discreta(passos, [0, 1]) * indice + extra[cliente.tipo]; }
  rota f -> rodizio(a);
  rota a -> perda se indice > 2;
  rota a -> b[indice];
  parametro n = 2;
  inteiro passos[] <- [100, 50];
  real extra[2] <- [0.25, 0.5];
  simule;
  escreva(a[2].servico_medio, " ", b[1].servico_medio, " ", b[2].servico_medio);
  escreva(rede.duracao, " ", f.atendidos, " ", a[1].f.clientes);
fimalgoritmo

// prints: 2 50.25 100.5
// prints: 402.5 4 2
