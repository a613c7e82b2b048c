// The new words are names like any other.
algoritmo caso
  real soma <- 1, coluna <- 2, percentil <- 3, instantes <- 4, periodo <- 5;
  fonte f { intervalo 1; limite 1; atributo numero = 7.5; }
  centro c { servico 1; ao_sair { cliente.espera <- 9; escreva(cliente.numero, " ", cliente.espera); } }
  rota f -> c;
  simule;
  escreva(soma + coluna + percentil + instantes + periodo + c.clientes);
fimalgoritmo

// prints: 7.5 9
// prints: 16
