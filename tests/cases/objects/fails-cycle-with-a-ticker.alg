// An actor that calls itself is found while the clock runs; a caller that is never accepted is not.
algoritmo caso
  ator A()
    comportamento so aceita volta, f;
    comportamento outro aceita nunca;
    procedimento volta() espere(5); escreva(este.f()); fimprocedimento
    funcao f(): inteiro retorne 1; fimfuncao
    funcao nunca(): inteiro retorne 2; fimfuncao
  fimator
  processo paciente() escreva(ative A().nunca()); fimprocesso
  processo tique() enquanto verdadeiro faca espere(1); fimenquanto fimprocesso
  defina tempo_de_simulacao 100;
  ative paciente(); ative tique();
  simule;
  escreva("normal");
  ative A().volta(); ative tique();
  simule;
fimalgoritmo

// prints: normal
// fails: deadlock
