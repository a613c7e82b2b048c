// Pedidos chegam a cada 1,25 ms, em média. Cada cenário reparte a mesma capacidade de cálculo
// entre um número diferente de processadores, com -D servidores e -D tempo_de_servico.
algoritmo servidor
  modelo sistema {"M", "M", 1};
  recurso cpu;
  defina tempo_entre_chegadas 1.25;
  defina tempo_de_servico 1;
  defina tempo_de_simulacao 1e5;
  defina unidade "ms";
  simule sistema;
  imprimeRelatorio();
fimalgoritmo
