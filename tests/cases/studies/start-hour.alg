// Time 0 is hora_inicial, and the log's times are in the model's unit.
algoritmo caso
  fonte f { instantes traco("registro.csv", "chegada"); }
  centro c { servico traco("registro.csv", 3); ao_sair { escreva(cliente.entrada, " ", cliente.espera); } }
  rota f -> c;
  defina hora_inicial 7.5;
  defina unidade "s";
  simule;
  escreva(c.clientes);
fimalgoritmo

// prints: 1860 0
// prints: 1920 90
// prints: 2160 0
// prints: 3
