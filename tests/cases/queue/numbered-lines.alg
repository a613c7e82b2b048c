// One name for two lines, a mean written as its distribution, and sizes from the command line.
algoritmo caso
  modelo sistema {"M", "G", 1};
  filas f {"fila"};
  defina disciplina f 2 {FIFO};
  defina tempo_entre_chegadas exponencial(100);
  defina tempo_de_servico 1;
  defina tempo_de_simulacao 1e6;
  simule sistema;
fimalgoritmo

// run: -D tempo_entre_chegadas=2 -D tempo_de_servico=3 -D servidores=infinito
// expect: sistema fila1 vazao 0.25 2%
// expect: sistema fila2 resposta_media 3 0.001%
