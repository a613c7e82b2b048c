// Each step is a member of an array, chosen for each customer.
algoritmo caso
  fonte f { instantes [0]; atributo primeira = 3; atributo segunda = 1; }
  centro m[3] { servico indice; }
  processo pausa() espere(10); fimprocesso
  rota f -> serie(m[cliente.primeira], pausa, m[cliente.segunda], pausa, m[cliente.primeira]);
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: * * resposta_media 27 0.001%
