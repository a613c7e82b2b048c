// Quantos atendentes?
// Acrescenta atendentes até que 80% das chamadas esperem menos de 30 segundos.
algoritmo dimensiona
  inteiro k <- 10;
  fonte chamadas { taxa 2; }
  centro atendimento { servidores k; servico exponencial(5); meta_de_espera 0.5; }
  rota chamadas -> atendimento;
  defina tempo_de_simulacao 1e6;

  repita
    k <- k + 1;
    simule;
    escreva(k, " atendentes: ", 100 * atendimento.nivel_de_servico:5:1, "% na meta");
  ate atendimento.nivel_de_servico >= 0.8;
  imprimeRelatorio();
fimalgoritmo
