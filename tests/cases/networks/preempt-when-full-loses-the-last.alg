// At 3 the centre is full: one served and one waiting, both low. The urgent one displaces the first,
// and the second, the later of the two, is lost and goes elsewhere. The first ends at 12.
algoritmo caso
  fonte baixa { intervalo 1; limite 2; }
  fonte alta { intervalo 3; limite 1; prioridade 1; }
  centro c { capacidade 2; servico 10; servico 1 para alta; disciplina PREEMPTIVA; paciencia 50; }
  centro outro { servico 2; }
  rota baixa, alta -> c;
  rota c.perdidos -> outro;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c baixa perdidos 1 0
// expect: c baixa resposta_media 11 0.001%
// expect: c alta espera_media 0 0
// expect: * baixa resposta_media 7 0.001%
// expect: * baixa espera_media 1 0.001%
