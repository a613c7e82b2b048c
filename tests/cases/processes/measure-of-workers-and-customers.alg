// A worker that never ends goes by the clock, wherever it began. A customer of several steps is
// followed: those begun at 6 to 10 observe three times each.
algoritmo caso
  medida tique;
  medida etapa;
  logico ligado <- verdadeiro;
  processo operario() enquanto ligado faca espere(1); observe(tique, 1); fimenquanto fimprocesso
  processo fregues(real desde) para i de 1 ate 3 faca espere(2); observe(etapa, desde); fimpara fimprocesso
  processo rua()
    para i de 1 ate 100 faca
      espere(1);
      ative fregues(relogio());
      se i = 2 ou i = 8 entao ative operario(); fimse
    fimpara
  fimprocesso
  ative rua();
  defina aquecimento 5.5;
  defina tempo_de_simulacao 10.5;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: tique * contagem 7 0
// expect: etapa * contagem 15 0
// expect: etapa * media 8 0.001%
