// Of each batch of five, three fit. The window closes on the twelfth customer, inside a batch.
algoritmo caso
  fonte f { intervalo 10; lote 5; }
  centro c { servico 1; capacidade 3; }
  rota f -> c;
  defina total_de_clientes 12;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c * clientes 12 0
// expect: c * perdidos 4 0
// expect: c * espera_media 0.875 0.001%
