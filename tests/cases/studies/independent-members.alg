// Two Poisson streams make M/M/1 only if they are independent; twins would arrive in pairs.
algoritmo caso
  parametro carga[2] = [0.3, 0.3];
  fonte tipo[2] { taxa carga[indice]; }
  centro c { servico exponencial(1); }
  rota tipo -> c;
  defina tempo_de_simulacao 4e6;
  simule;
  imprimeRelatorio();
fimalgoritmo

// run: --scenarios cargas.csv
// expect: c * espera_media 0.25 3%
// expect: @2 c * espera_media 1 3%
// exact: @2 c * espera_media 1
