// Oficina (job shop): cada produto tem o seu roteiro, e o eixo volta ao torno
// Trocar de produto custa um preparo. Quanto do atraso vem dele?
//   ./oficina --sweep ajuste=0,2,4
algoritmo oficina
  parametro ajuste = 2;

  fonte eixo { intervalo exponencial(30); }
  fonte placa { intervalo exponencial(25); }
  fonte flange { intervalo exponencial(40); }

  centro torno { servico erlang(2, 6); servico erlang(2, 8) para flange; preparo ajuste; }
  centro fresa { servico erlang(2, 7); preparo ajuste; }
  centro furadeira { servico erlang(2, 5); falhas_em_servico exponencial(400); reparo 20; }

  rota eixo -> serie(torno, fresa, torno);
  rota placa -> serie(fresa, furadeira);
  rota flange -> serie(furadeira, torno, furadeira);

  defina unidade "min";
  defina aquecimento 2400;
  defina tempo_de_simulacao 50000;
  defina replicacoes 30;
  simule;
  imprimeRelatorio();
fimalgoritmo
