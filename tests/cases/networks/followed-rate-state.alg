// Arrivals stop while anybody is present, so this is M/M/1/1: busy for 2 in every 3.
algoritmo caso
  real r <- 1;
  funcao fecha(): real r <- 0; retorne exponencial(2); fimfuncao
  fonte f { taxa r; }
  centro c { servico fecha(); ao_sair { r <- 1; } }
  rota f -> c;
  defina tempo_de_simulacao 3e5;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c * utilizacao 0.666667 1%
// expect: c * espera_media 0 0
