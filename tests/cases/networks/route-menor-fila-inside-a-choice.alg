algoritmo menor_fila_dentro
  fonte f { intervalo 1; }
  centro preso { servico 1e5; }
  centro livre { servico 0.5; }
  rota f -> {menor_fila(preso, livre): 0.5, saida: 0.5};
  defina tempo_de_simulacao 1e4;
  simule;
  imprimeRelatorio();
fimalgoritmo
// The choice is drawn ahead, but menor_fila must look at each moment: once preso has a customer, it
// is never the shorter again.
// expect: preso * clientes 1 0
// expect: livre * clientes 4999 4%
