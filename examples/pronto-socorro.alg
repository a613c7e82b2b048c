// Pronto-socorro
// Um caso grave interrompe a consulta de um leve. Parte dos pacientes faz exames e volta ao médico.
algoritmo pronto_socorro
  parametro medicos = 4;

  fonte graves { taxa 1 / 60; prioridade 2; atributo consultas = 0; }
  fonte leves {
    taxa por_periodo([480], [2 / 60, 8 / 60, 5 / 60]);   // madrugada, dia e noite
    atributo consultas = 0;
  }

  centro triagem { servico triangular(2, 4, 8); }
  centro medico {
    servidores medicos;
    disciplina PREEMPTIVA;
    servico lognormal(45, 25) para graves;
    servico lognormal(15, 8) para leves;
    paciencia uniforme(90, 240) para leves;
    ao_sair { cliente.consultas <- cliente.consultas + 1; }
  }
  centro laboratorio { servidores infinito; servico gama(40, 15); }
  centro raio_x { servico uniforme(8, 15); disciplina PRIORIDADE; }

  rota graves -> medico;
  rota leves -> triagem -> medico;
  rota medico -> todos(laboratorio, raio_x) -> medico se cliente.consultas = 1 e bernoulli(0.35);

  defina aquecimento 24 * 60;
  defina tempo_de_simulacao 31 * 24 * 60;
  defina replicacoes 20;
  simule;
  imprimeRelatorio();
fimalgoritmo
