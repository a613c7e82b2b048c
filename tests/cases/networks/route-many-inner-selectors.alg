algoritmo muitos_seletores
  fonte f { taxa 1; }
  centro c[10] { servico exponencial(1); }
  centro resto { servico exponencial(1); }
  rota f -> {rodizio(c[1], resto): 0.1, aleatorio(c[2], resto): 0.1, rodizio(c[3], resto): 0.1,
    aleatorio(c[4], resto): 0.1, rodizio(c[5], resto): 0.1, aleatorio(c[6], resto): 0.1,
    rodizio(c[7], resto): 0.1, aleatorio(c[8], resto): 0.1, rodizio(c[9], resto): 0.1,
    aleatorio(c[10], resto): 0.1};
  defina tempo_de_simulacao 1e6;
  simule;
  imprimeRelatorio();
fimalgoritmo
// More inner selectors than are drawn ahead together. Each halves a tenth of the flow.
// expect: c[1] * vazao 0.05 2%
// expect: c[8] * vazao 0.05 2%
// expect: c[9] * vazao 0.05 2%
// expect: c[10] * vazao 0.05 2%
// expect: resto * vazao 0.5 1%
