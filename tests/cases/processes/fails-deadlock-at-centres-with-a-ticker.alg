// Each holds the centre that the other wants, and a third waits for the first.
algoritmo caso
  centro a { servidores 1; }
  centro b { servidores 1; }
  processo ida() requisite(a); espere(1); requisite(b); libere(a); libere(b); fimprocesso
  processo volta() requisite(b); espere(1); requisite(a); libere(a); libere(b); fimprocesso
  processo chefe() junte(ative ida()); fimprocesso
  processo pendulo() enquanto verdadeiro faca espere(1); fimenquanto fimprocesso
  ative chefe(); ative volta(); ative pendulo();
  defina tempo_de_simulacao 1e12;
  simule;
fimalgoritmo

// fails: impasse
// fails: chefe
