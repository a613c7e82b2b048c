// The rows are sorted with their other columns, and time 0 is the whole hour before the first.
algoritmo caso
  constante log = "fora-de-ordem.csv";
  fonte f { instantes traco(log, "chegada"); atributo guiche = traco(log, "guiche"); }
  centro c {
    servico traco(log, "fim") - traco(log, "inicio");
    ao_sair { escreva(cliente.numero, " ", cliente.guiche, " ", cliente.entrada, " ", cliente.espera, " ", relogio()); }
  }
  rota f -> c;
  simule;
  escreva(c.espera_media);
fimalgoritmo

// prints: 1 10 1 0 3.5
// prints: 2 20 2 1.5 4
// prints: 3 30 6 0 7
// prints: 0.5
