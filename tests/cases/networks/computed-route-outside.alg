// An index is checked for each customer.
algoritmo caso
  fonte f { intervalo 1; limite 3; atributo andar = sequencia([1, 2, 3]); }
  centro sala[2] { servico 0.5; }
  rota f -> sala[cliente.andar];
  simule;
  imprimeRelatorio();
fimalgoritmo

// fails: fora
