// Um forno que cura rodas em lotes e alimenta a montagem de carrinhos
// Esperar pelo lote cheio poupa fornadas, mas atrasa as rodas.
//   ./forno-e-montagem --sweep minimo_do_forno=4,8,12
algoritmo fabrica
  parametro minimo_do_forno = 8;

  fonte roda { intervalo exponencial(2); }
  populacao chassi { tamanho 3; pausa 2; }   // cada carrinho pronto libera outro chassi

  centro forno { lote 12; lote_minimo minimo_do_forno; espera_do_lote 30; servico 15; }
  centro montagem { monta {chassi: 1, roda: 4}; servico triangular(3, 4, 7); }
  centro teste { servico uniforme(2, 4); }

  rota roda -> forno -> montagem;
  rota chassi -> montagem -> teste;

  defina unidade "min";
  defina aquecimento 480;
  defina tempo_de_simulacao 480 * 21;
  defina replicacoes 30;
  simule;
  imprimeRelatorio();
fimalgoritmo
