// A branch that fails takes back what it gave the customer.
algoritmo caso
  fonte f { instantes [0]; atributo peso = 1; }
  processo p()
    atomico
      cliente.peso <- 2;
      cliente.prioridade <- 5;
      exija(cliente.peso < 2);
    ou_entao
      cliente.peso <- cliente.peso + 10;
    fimatomico
    escreva(cliente.peso, " ", cliente.prioridade);
  fimprocesso
  rota f -> p;
  simule;
fimalgoritmo

// prints: 11 0
