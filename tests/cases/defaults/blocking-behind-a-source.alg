// A source's customer has nowhere to be held, so bloqueia would do nothing.
algoritmo caso
  fonte f { taxa 1; }
  centro c[2] { servico 0.5; capacidade 2; quando_cheio bloqueia; }
  rota f -> menor_fila(c);
  defina tempo_de_simulacao 100;
  simule;
  imprimeRelatorio();
fimalgoritmo

// hint: 4 bloqueado
