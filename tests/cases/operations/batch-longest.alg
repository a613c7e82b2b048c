// A batch takes the longest of its members' services.
algoritmo caso
  fonte a { instantes [0, 20]; atributo peso = 1; }
  fonte b { instantes [0]; }
  fonte pesado { instantes [20]; atributo peso = 5; }
  centro c { lote 2; servico cliente.peso; servico 9 para b; }
  rota a, b, pesado -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c a servico_medio 7 0.001%
// expect: c * espera_media 0 0
