// The rules hold for every value that servidores takes.
algoritmo caso
  inteiro n <- 1;
  fonte f { intervalo 1; limite 3; }
  centro c { servidores n; capacidade 2; servico 0.5; ao_sair { n <- n + 1; } }
  rota f -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// fails: capacidade
