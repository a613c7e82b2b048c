// A process gives the class, which then chooses the service and the route.
algoritmo caso
  fonte f { instantes [0, 10]; }
  classe par; classe impar;
  processo triagem()
    se cliente.numero = 1 entao cliente.classe <- impar; senao cliente.classe <- par; fimse
  fimprocesso
  centro c { servico 1 para impar; servico 2 para par; }
  centro d { servico 4; }
  rota f -> triagem -> c;
  rota c -> d se cliente.classe <> impar;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c par resposta_media 2 0.001%
// expect: * f resposta_media 3.5 0.001%
