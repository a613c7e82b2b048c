// Newcomers have a sinalize in their code, but would only give back what they cannot get.
algoritmo caso
  fonte f { intervalo 0.5; atributo lado = sequencia([1, 2]); }
  semaforo garfo[2] = 1;
  processo come()
    inteiro a <- cliente.lado;
    adquira(garfo[a]); espere(1); adquira(garfo[3 - a]);
    sinalize(garfo[a]); sinalize(garfo[3 - a]);
  fimprocesso
  rota f -> come;
  defina tempo_de_simulacao 20;
  simule;
fimalgoritmo

// fails: impasse
// fails: garfo[2]
