// para covers the arrows inside serie too: class y leaves after the first stage.
algoritmo caso
  fonte x { intervalo 1; inicio 0; limite 1; }
  fonte y { intervalo 1; inicio 50; limite 1; }
  centro etapa[3] { servico indice; }
  centro b { servico 10; }
  rota x -> serie(etapa) -> b para x;
  rota y -> etapa[1];
  simule;
fimalgoritmo

// expect: * x resposta_media 16 1e-6
// expect: * y resposta_media 1 1e-6
