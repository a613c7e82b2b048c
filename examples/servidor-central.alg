// Computador de servidor central
// Uma rede fechada com solução exata, que o relatório mostra ao lado de cada estimativa.
//   ./servidor-central --sweep usuarios=5:60:5 --plot resposta.svg
algoritmo servidor_central
  parametro usuarios = 20;

  populacao terminais { tamanho usuarios; pausa exponencial(10); }

  centro cpu { servico exponencial(0.02); disciplina PS; }
  centro disco_rapido { servico exponencial(0.03); }
  centro disco_lento { servico exponencial(0.09); }

  rota terminais -> cpu -> {disco_rapido: 0.6, disco_lento: 0.3, saida: 0.1};
  rota disco_rapido, disco_lento -> cpu;

  defina unidade "s";
  defina aquecimento 200;
  defina tempo_de_simulacao 5000;
  defina replicacoes 10;
  simule;
  imprimeRelatorio();
fimalgoritmo
