// Only one customer fits at a time, so the third server is of no help.
algoritmo caso
  fonte f { taxa 1.02; }
  centro c { servico exponencial(1); servidores 3; ocupa 2; }
  rota f -> c;
  defina tempo_de_simulacao 200;
  simule;
  imprimeRelatorio();
fimalgoritmo

// says: sobrecarregado (carga 1.02
