// A study may do without one of a centre's teams.
algoritmo caso
  parametro extras = 0;
  fonte f { instantes [0, 0]; }
  centro c { servico 4; }
  equipe extra { servidores extras; atende c; }
  equipe fixa { atende c; }
  rota f -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// run: --sweep extras=0,1
// expect: @1 c * espera_media 2 0.001%
// expect: @2 c * espera_media 0 0
