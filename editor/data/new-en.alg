// Change this model as you like and press F5.
algoritmo my_model
  // Each parameter gets a field, on the right.
  parametro arrivals = 0.8;    // customers per minute
  parametro duration = 2.0;    // minutes per customer
  parametro inteiro tellers = 2;

  fonte customers { taxa arrivals; }

  centro counter {
    servidores tellers;
    servico exponencial(duration);
  }

  rota customers -> counter -> saida;

  defina tempo_de_simulacao 10000;
  defina aquecimento 500;
  defina replicacoes 20;
  simule;
  imprimeRelatorio();
fimalgoritmo
