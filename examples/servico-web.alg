// Serviço web com balanceador e cache
// Até quantos pedidos por segundo o percentil 99 aguenta?
//   ./servico-web --sweep pedidos_por_segundo=100:400:50 --metric rede.resposta_p99 --plot p99.svg
algoritmo servico_web
  parametro pedidos_por_segundo = 300;
  parametro maquinas = 4;
  parametro acerto = 0.8;                // fração que o cache resolve

  fonte pedidos { taxa pedidos_por_segundo / 1000; }

  centro aplicacao[maquinas] { servidores 2; servico lognormal(18, 25); disciplina PS; }
  centro cache { servidores infinito; servico 0.5; }
  centro banco { servidores 3; servico exponencial(30); capacidade 50; }

  rota pedidos -> menor_fila(aplicacao) -> cache;
  rota cache -> {saida: acerto, banco: 1 - acerto};

  defina unidade "ms";
  defina aquecimento 5000;
  defina tempo_de_simulacao 120000;
  defina replicacoes 10;
  simule;
  imprimeRelatorio();
fimalgoritmo
