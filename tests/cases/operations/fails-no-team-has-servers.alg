// Some team must have somebody.
algoritmo caso
  fonte f { instantes [0]; }
  centro c { servico 4; }
  equipe t { servidores 0; atende c; }
  rota f -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// fails: nenhuma equipe
