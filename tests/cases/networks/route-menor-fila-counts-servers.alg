// menor_fila goes by present minus servers: three go to the centre of four before any tie.
algoritmo caso
  fonte f { intervalo 1; inicio 0; lote 5; limite 5; }
  centro a { servico 1; }
  centro b { servico 1; servidores 4; }
  rota f -> menor_fila(a, b);
  simule;
fimalgoritmo

// expect: a * clientes 1 1e-6
// expect: a * prob_espera 0 1e-6
// expect: b * clientes 4 1e-6
// expect: b * prob_espera 0 1e-6
