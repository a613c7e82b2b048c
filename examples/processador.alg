// Processador de dois núcleos
// O modelo M/M/2 da monografia: um processo chega a cada 5 minutos e pede 5 minutos de CPU.
// Uma hora vê só uns doze processos. Para a média de muitas horas: ./processador -r 100000
algoritmo processador
  biblioteca "algSim.h";
  modelo sistema {"M", "M", 2};          // chegadas, serviço, servidores
  recurso cpu;
  defina tempo_entre_chegadas 5;         // médias, não taxas
  defina tempo_de_servico 5.0;
  defina tempo_de_simulacao 60;
  eventos evs {"chegada", "atendimento", "saida"};
  filas prontos {"processos"};
  defina disciplina prontos 1 {FIFO};
  simule sistema;
  imprimeRelatorio();
fimalgoritmo
