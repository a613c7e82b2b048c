// Linha de produção com bloqueio e quebras
// Uma máquina para quando não há lugar na seguinte. Quanto rende cada lugar de estoque?
//   ./linha-de-producao --sweep estoque=0,1,2,4,8
algoritmo linha
  parametro estoque = 2;                 // lugares entre duas máquinas

  populacao paletes { tamanho 30; }      // nunca falta matéria-prima

  centro corte { servico triangular(0.7, 0.9, 1.4); }
  centro solda {
    servico erlang(4, 0.95);
    capacidade 1 + estoque; quando_cheio bloqueia;
    falhas exponencial(120); reparo lognormal(6, 3);
  }
  centro pintura { servico uniforme(0.6, 1.2); capacidade 1 + estoque; quando_cheio bloqueia; }

  rota paletes -> corte -> solda -> pintura;

  defina aquecimento 480;
  defina tempo_de_simulacao 480 * 21;
  defina replicacoes 20;
  simule;
  imprimeRelatorio();
fimalgoritmo
