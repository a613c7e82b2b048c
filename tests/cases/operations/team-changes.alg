// Half is done when the fast team fails, and the slow one needs half of its own time.
algoritmo caso
  fonte f { instantes [0]; }
  centro c { servico 4 com rapida; servico 10 com lenta; }
  equipe rapida { atende c; falhas 2; reparo 100; }
  equipe lenta { atende c; }
  rota f -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c * resposta_media 7 0.001%
// expect: lenta * atendidos 1 0
