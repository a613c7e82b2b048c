// The team's only server is held at one centre by the process that asks for it at the other.
algoritmo caso
  centro a { }
  centro b { }
  equipe t { atende a, b; }
  processo p() requisite(a); requisite(b); libere(b); libere(a); fimprocesso
  processo ponteiro() enquanto verdadeiro faca espere(1); fimenquanto fimprocesso
  ative p();
  ative ponteiro();
  defina tempo_de_simulacao 100;
  simule;
fimalgoritmo

// fails: impasse
