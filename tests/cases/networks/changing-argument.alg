// A variable that the model assigns is read at each use, and is restored after each replication.
algoritmo caso
  real duracao <- 1;
  fonte f { intervalo 10; limite 3; }
  centro c {
    servico constante(duracao);
    ao_sair { duracao <- duracao + 1; cliente.longo <- duracao > 3; }
  }
  rota f -> c;
  rota c -> perda se cliente.longo;
  resultado ultima = duracao;
  defina replicacoes 3;
  simule;
  escreva(c.servico_medio, " ", rede.perdidos, " ", ultima.media);
fimalgoritmo

// prints: 2 1 4
