// The server wears out before any service can end.
algoritmo caso
  fonte f { instantes [0]; }
  centro c { servico 10; falhas_em_servico 4; reparo 1; interrompido reinicia; }
  rota f -> c;
  simule;
fimalgoritmo

// fails: recomeçou
