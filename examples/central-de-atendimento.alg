// Central de atendimento com turnos
// As chamadas e a escala mudam a cada duas horas, e quem espera demais desliga.
algoritmo central
  parametro reforco = 0;                 // atendentes a mais nos dois picos

  fonte chamadas { taxa por_periodo([120], [1.5, 3, 2, 3.2, 1]); }   // por minuto

  centro atendentes {
    servidores por_periodo([120], [7, 12 + reforco, 9, 13 + reforco, 5]);
    servico gama(4, 3);
    paciencia exponencial(3);
    meta_de_espera 20 / 60;              // vinte segundos
  }
  centro intervalo_ate_religar { servidores infinito; servico uniforme(5, 30); }

  rota chamadas -> atendentes;
  rota atendentes.desistencias -> {intervalo_ate_religar: 0.4, perda: 0.6};
  rota intervalo_ate_religar -> atendentes;

  defina tempo_de_simulacao 600;
  defina replicacoes 200;
  simule;
  imprimeRelatorio();
fimalgoritmo
