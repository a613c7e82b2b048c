// Customer k sleeps until k and takes 2k + 1. Those from 3 to 10 are the window's.
algoritmo caso
  medida demora;
  centro c { servidores 1; }
  processo fregues(inteiro k) espere(k); requisite(c); espere(3); libere(c); observe(demora, relogio() - k); fimprocesso
  para k de 1 ate 20 faca ative fregues(k); fimpara
  defina aquecimento 2;
  defina tempo_de_simulacao 10;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: demora * contagem 8 0
// expect: demora * media 14 0.001%
