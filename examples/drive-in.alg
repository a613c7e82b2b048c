// Drive-in com dois atendentes de ritmos diferentes (Able e Baker)
// Able é mais rápido, e por ser declarado primeiro atende quando os dois estão livres.
algoritmo drive_in
  fonte carros { intervalo discreta([1, 2, 3, 4], [0.25, 0.40, 0.20, 0.15]); }

  centro janela {
    servico discreta([2, 3, 4, 5], [0.30, 0.28, 0.25, 0.17]) com able;
    servico discreta([3, 4, 5, 6], [0.35, 0.25, 0.20, 0.20]) com baker;
  }
  equipe able { atende janela; }
  equipe baker { atende janela; }

  rota carros -> janela;

  defina unidade "min";
  defina tempo_de_simulacao 60;
  defina replicacoes 2000;
  simule;
  imprimeRelatorio();
fimalgoritmo
