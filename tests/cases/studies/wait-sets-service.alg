// The second waits 1, so is served for 2; the third waits 3. A full b holds them at a.
algoritmo caso
  fonte f { instantes [0, 0, 0]; }
  centro a { servico 1 + cliente.espera; ao_sair { escreva(cliente.espera, " ", relogio()); } }
  centro b { servico 0.5; capacidade 1; quando_cheio bloqueia; }
  rota f -> a -> b;
  simule;
  escreva(a.clientes);
fimalgoritmo

// prints: 0 1
// prints: 1 3
// prints: 3 7
// prints: 3
