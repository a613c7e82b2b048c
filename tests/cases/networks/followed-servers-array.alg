// An element that a ref argument assigns opens one member at 3 and the other at 7.
algoritmo caso
  inteiro abertos[2];
  procedimento abre(ref inteiro n) n <- 1; fimprocedimento
  fonte f { intervalo 1; inicio 0; lote 2; limite 2; }
  centro c[2] { servidores abertos[indice]; servico 1; falhas 100; reparo 1; }
  processo gerente() espere(3); abre(abertos[1]); espere(4); abre(abertos[2]); fimprocesso
  rota f -> rodizio(c);
  ative gerente();
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c[1] * espera_media 3 0.001%
// expect: c[2] * espera_media 7 0.001%
