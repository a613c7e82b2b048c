// Jantar dos filósofos, com impasse
// Cedo ou tarde cada um pega o garfo da esquerda, e a simulação termina com um erro que mostra
// quem tem o quê e quem espera por quê. Compare com filosofos.alg.
algoritmo filosofos_impasse
  semaforo garfo[5] = 1;

  processo filosofo(inteiro i)
    enquanto verdadeiro faca
      espere(exponencial(5));            // pensa
      adquira(garfo[i]);
      espere(0.5);
      adquira(garfo[i mod 5 + 1]);
      espere(exponencial(3));            // come
      sinalize(garfo[i]);
      sinalize(garfo[i mod 5 + 1]);
    fimenquanto
  fimprocesso

  defina tempo_de_simulacao 1e6;
  para i de 1 ate 5 faca ative filosofo(i); fimpara
  simule;
fimalgoritmo
