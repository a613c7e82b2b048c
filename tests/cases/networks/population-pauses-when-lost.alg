// A lost member of a population pauses again: it is turned away at 1, 2 and 3, and enters at 4.
algoritmo caso
  populacao p { tamanho 2; pausa 1; }
  centro c { servico 3; capacidade 1; }
  rota p -> c;
  defina tempo_de_simulacao 4;
  simule;
fimalgoritmo

// expect: c * clientes 5 1e-6
// expect: c * perdidos 3 1e-6
