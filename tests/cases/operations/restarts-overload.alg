// With failures at a rate of 1, a service of 1 takes e - 1 of work in all, and repairs add a tenth:
// 0.54 * 1.718 * 1.1 = 1.021.
algoritmo caso
  fonte f { taxa 0.54; }
  centro c { servico 1; falhas exponencial(1); reparo 0.1; interrompido reinicia; }
  rota f -> c;
  defina tempo_de_simulacao 200;
  simule;
  imprimeRelatorio();
fimalgoritmo

// says: sobrecarregado (carga 1.021
