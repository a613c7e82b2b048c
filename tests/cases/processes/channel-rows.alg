// Messages at 1 to 4 are taken at 1, 4, 7 and 10. The window ends at 5, and the last two are followed.
algoritmo caso
  canal h: inteiro;
  processo manda() para i de 1 ate 4 faca espere(1); envie(h, i); fimpara fimprocesso
  processo pega() enquanto verdadeiro faca inteiro x <- receba(h); espere(3); fimenquanto fimprocesso
  ative manda(); ative pega();
  defina tempo_de_simulacao 5;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: h * clientes 4 0
// expect: h * espera_media 3 0.001%
// expect: h * prob_espera 0.75 0.001%
// expect: h * espera_dos_que_esperam 4 0.001%
// expect: h * fila_media 1 0.001%
