// An index draws for each customer, inside braces too, and the next arrow leaves every member.
algoritmo caso
  fonte f { intervalo 1; limite 40000; }
  centro sala[2] { servico 0.5; }
  centro fim { servico 0.25; }
  rota f -> {sala[discreta([1, 2], [0.25, 0.75])]: 0.5, saida: 0.5} -> fim;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: sala[1] * clientes 5000 5%
// expect: sala[2] * clientes 15000 3%
// expect: fim * clientes 20000 2%
