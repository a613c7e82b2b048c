// Mude este modelo à vontade e aperte F5.
algoritmo meu_modelo
  // Cada parâmetro ganha um campo, ao lado.
  parametro chegadas = 0.8;    // clientes por minuto
  parametro duracao = 2.0;     // minutos por cliente
  parametro inteiro caixas = 2;

  fonte clientes { taxa chegadas; }

  centro caixa {
    servidores caixas;
    servico exponencial(duracao);
  }

  rota clientes -> caixa -> saida;

  defina tempo_de_simulacao 10000;
  defina aquecimento 500;
  defina replicacoes 20;
  simule;
  imprimeRelatorio();
fimalgoritmo
