// The run outgrows the clock's first range.
algoritmo caso
  fonte f { intervalo 1e15 + 0 * relogio(); limite 10; }
  centro c { servico 5e14 + 0 * relogio(); }
  rota f -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: * * duracao 1.05e16 0.001%
// expect: c * resposta_media 5e14 0.001%
