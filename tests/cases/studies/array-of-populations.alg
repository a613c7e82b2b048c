// With infinite servers each customer is present half of the time.
algoritmo caso
  parametro inteiro n[] = [1, 1];
  populacao p[2] { tamanho n[indice]; pausa exponencial(1); }
  centro c { servidores infinito; servico exponencial(1); }
  rota p -> c;
  defina tempo_de_simulacao 1e5;
  simule;
  imprimeRelatorio();
fimalgoritmo

// run: --sweep n=[2,4],[2,8]
// expect: c p[1] populacao_media 1 2%
// expect: c p[2] populacao_media 2 2%
// expect: @2 c p[2] populacao_media 4 2%
