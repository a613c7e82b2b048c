// Settings and the model see the variables as they are at each simule, and parameters anywhere.
algoritmo caso
  fonte f { intervalo passo; }
  rota f -> saida;
  defina tempo_de_simulacao fins[vez];
  defina semente s + 1;
  defina unidade nome + "s";
  real fins[2] <- [10, 20];
  inteiro vez;
  repita
    vez <- vez + 1;
    simule;
    escreva(rede.clientes);
  ate vez = 2;
  parametro inteiro s = 1;
  parametro nome = "hora";
  parametro base = 1;
  constante passo = 2 * base;
fimalgoritmo

// run: -D base=2.5
// prints: 2
// prints: 4
