// Means by hand: 1 + 2; 0.1 * 10 + 0.9 * 2; 1 - 1/e; 1/2 * 1/2 * 8; the mean of 1, 2 and 3; and 2/3.
algoritmo caso
  parametro k = 0;
  fonte f { intervalo 0.5 + uniforme(0, 1); }
  centro c1 { servidores infinito; servico 1 + exponencial(2); }
  centro c2 { servidores infinito; servico escolha(uniforme(0, 1) <= 0.1, 10, exponencial(4) / 2); }
  centro c3 { servidores infinito; servico minimo(exponencial(1), 1); }
  centro c4 { servidores infinito; servico escolha(bernoulli(0.5) e nao bernoulli(0.5), 8, 0); }
  centro c5 { servidores infinito; servico teto(-uniforme(-3, 0)); }
  centro c6 { servidores infinito; servico escolha(k > 0, exponencial(1 / k), raiz(uniforme(0, 1))); }
  rota f -> c1 -> c2 -> c3 -> c4 -> c5 -> c6;
  defina tempo_de_simulacao 4e5;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: * * clientes 400000 0.5%
// expect: c1 * servico_medio 3 1.5%
// expect: c2 * servico_medio 2.8 1.5%
// expect: c3 * servico_medio 0.632121 1.5%
// expect: c4 * servico_medio 2 1.5%
// expect: c5 * servico_medio 2 1.5%
// expect: c6 * servico_medio 0.666667 1.5%
