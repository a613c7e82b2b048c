// A busy process does not use up the time for following the only customer.
algoritmo caso
  fonte f { intervalo 1; inicio 0; limite 1; }
  centro c { servico 500; }
  rota f -> c;
  processo m()
    enquanto verdadeiro faca espere(0.01); fimenquanto
  fimprocesso
  ative m();
  defina tempo_de_simulacao 1;
  simule;
fimalgoritmo

// expect: c * resposta_media 500 1e-6
