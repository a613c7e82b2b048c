// Jantar dos filósofos
// Com um lugar a menos que os filósofos, sempre há um que consegue os dois garfos.
algoritmo filosofos
  semaforo garfo[5] = 1;
  semaforo lugares = 4;
  medida fome;

  processo filosofo(inteiro i)
    enquanto verdadeiro faca
      espere(exponencial(5));            // pensa
      real desde <- relogio();
      adquira(lugares);
      adquira(garfo[i]);
      espere(0.5);
      adquira(garfo[i mod 5 + 1]);
      observe(fome, relogio() - desde);
      espere(exponencial(3));            // come
      sinalize(garfo[i]);
      sinalize(garfo[i mod 5 + 1]);
      sinalize(lugares);
    fimenquanto
  fimprocesso

  defina tempo_de_simulacao 1e6;
  para i de 1 ate 5 faca ative filosofo(i); fimpara
  simule;
  imprimeRelatorio();
fimalgoritmo
