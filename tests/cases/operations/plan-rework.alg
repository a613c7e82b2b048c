// The earlier route sends the shaft back once from fresa, and its plan goes on from there.
algoritmo caso
  fonte eixo { instantes [0]; atributo voltas = 0; }
  fonte placa { instantes [100]; atributo voltas = 5; }
  centro torno { servico 1; }
  centro fresa { servico 2; ao_sair { cliente.voltas <- cliente.voltas + 1; } }
  centro furo { servico 4; }
  rota fresa -> torno se cliente.voltas = 1;
  rota eixo -> serie(torno, fresa, torno, furo);
  rota placa -> serie(furo, torno);
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: * eixo resposta_media 11 0.001%
// expect: * placa resposta_media 5 0.001%
