// While customers are followed past the window, escreva prints nothing.
algoritmo caso
  fonte f { intervalo 1; }
  centro c { servico 2; ao_sair { escreva(relogio()); } }
  rota f -> c;
  defina tempo_de_simulacao 5;
  simule;
fimalgoritmo

// prints: 3
// prints: 5
