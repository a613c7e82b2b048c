// Each of these reads would give the value from before the simulation.
algoritmo caso
  parametro inteiro inicial = 50;
  inteiro k, vendas, estoque;
  real total;
  fonte f { taxa 1; }
  centro c {
    servidores k;
    servico 0.5;
    ao_sair { total <- total + 2; vendas <- vendas + 1; estoque <- estoque - 1; }
  }
  rota f -> c;
  defina tempo_de_simulacao 100;
  estoque <- inicial;
  otimize { maximize vendas - k; varie k de 1 ate 3; }
  total <- total / 100;
  escreva(estoque);
fimalgoritmo

// error: 15 resultado
// error: 16 resultado
// error: 17 resultado
