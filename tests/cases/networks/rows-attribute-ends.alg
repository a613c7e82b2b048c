// A source ends with the trace of an attribute.
algoritmo caso
  fonte f { taxa 1; atributo trabalho = 2 * traco("rows.csv", "work"); }
  centro c { servico cliente.trabalho; }
  rota f -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c * clientes 4 0
// expect: c * servico_medio 7.5 0.001%
