// The repeat depends on a parameter.
algoritmo caso
  parametro k = 1;
  fonte f { intervalo 1; limite 1; }
  centro c[2] { servico 1; }
  rota f -> serie(c[1], c[2], c[k]);
  defina tempo_de_simulacao 10;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c[1] * clientes 2 0
// expect: * * resposta_media 3 0.001%
