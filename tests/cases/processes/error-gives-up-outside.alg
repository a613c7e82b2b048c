// Only a process can end itself.
algoritmo caso
  fonte f { intervalo 1; limite 4; }
  centro c { servico 1; ao_sair { desista(); } }
  rota f -> c;
  simule;
fimalgoritmo

// error: 4 desista
