// Banco com fila preferencial
// Quantos caixas mantêm a espera curta? Compare: ./banco --sweep caixas=4,5,6
algoritmo banco
  parametro caixas = 5;

  // A agência abre por seis horas; quem já entrou é atendido.
  fonte geral  { taxa 0.8; fim 360; }
  fonte idosos { taxa 0.2; fim 360; prioridade 1; }

  centro caixa {
    servidores caixas;
    servico lognormal(3.5, 2);
    servico lognormal(5, 3) para idosos;
    disciplina PRIORIDADE;
    meta_de_espera 15;
  }
  rota geral, idosos -> caixa;

  defina replicacoes 1000;               // mil dias
  simule;
  imprimeRelatorio();
fimalgoritmo
