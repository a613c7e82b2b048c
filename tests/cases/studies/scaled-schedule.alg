// 0.1 * 30 is three servers, whatever the rounding, and the arrivals are 1.1 * (120 + 300).
algoritmo caso
  parametro fator = 1.1;
  fonte f { taxa fator * por_periodo(60, coluna("previsao.csv", "chamadas")) / 60; }
  centro c { servidores 0.1 * por_periodo(60, [30, 60]); servico exponencial(0.5); }
  rota f -> c;
  defina tempo_de_simulacao 120;
  defina replicacoes 2000;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c * clientes 462 0.5%
