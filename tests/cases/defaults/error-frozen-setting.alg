// The run would last 100 all the same; encerre() is the way to end it early.
algoritmo caso
  real horizonte <- 100;
  fonte f { taxa 1; }
  centro c { servico 0.5; ao_sair { horizonte <- 10; } }
  rota f -> c;
  defina tempo_de_simulacao horizonte;
  simule;
  imprimeRelatorio();
fimalgoritmo

// error: 7 horizonte
