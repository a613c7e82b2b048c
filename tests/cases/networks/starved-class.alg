// Two urgent customers take turns for ever (waits 0, then 1 each), so only the other class has no averages.
algoritmo caso
  populacao alta { tamanho 2; prioridade 1; }
  fonte baixa { intervalo 1; inicio 0.5; limite 1; }
  centro c { servico 1; disciplina PRIORIDADE; }
  rota alta, baixa -> c;
  defina tempo_de_simulacao 10;
  simule;
fimalgoritmo

// expect: c alta espera_media 0.9166666667 1e-6
// expect: c alta incompletos 0 1e-6
// empty: c baixa espera_media valor
// expect: c baixa incompletos 1 1e-6
// empty: c * espera_media valor
// expect: c * incompletos 1 1e-6
// empty: * baixa resposta_media valor
// expect: * baixa incompletos 1 1e-6
