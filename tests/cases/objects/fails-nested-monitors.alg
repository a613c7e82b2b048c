// Each waits to enter the other, while a ticker keeps the clock running.
algoritmo caso
  monitor m[2]
    procedimento nada() fimprocedimento
    procedimento cruza() espere(1); m[3 - indice].nada(); fimprocedimento
  fimmonitor
  processo p(inteiro i) m[i].cruza(); fimprocesso
  processo tique() enquanto verdadeiro faca espere(1); fimenquanto fimprocesso
  ative p(1); ative p(2); ative tique();
  defina tempo_de_simulacao 100;
  simule;
fimalgoritmo

// fails: deadlock
