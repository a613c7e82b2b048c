// Minutes written as fractions of an hour coincide too.
algoritmo caso
  fonte f { intervalo 10 / 60; }
  centro c { servico 40 / 60; servidores 4; capacidade 4; }
  rota f -> c;
  defina tempo_de_simulacao 1000;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c * clientes 6000 0
// expect: c * perdidos 0 0
