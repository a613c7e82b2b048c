// The task waits from 0 to 4 and is served until 10. Joined from 1 to 6, it waits 3 of those 5.
algoritmo caso
  fonte antes { intervalo 1; inicio 0; limite 1; }
  fonte f { intervalo 1; inicio 0; limite 1; }
  fonte g { intervalo 1; inicio 0; limite 1; }
  centro c { servico 6; servico 4 para antes; }
  canal h: inteiro capacidade 0;
  processo consulta() visite(c); fimprocesso
  processo pede()
    tarefa t <- ative consulta();
    espere(1);
    logico a_tempo <- junte(t, 5);
    inteiro x <- receba(h);
  fimprocesso
  processo manda() envie(h, 1); fimprocesso
  rota antes -> c;
  rota f -> pede;
  rota g -> manda;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: * f espera_media 3 0.001%
// expect: * f resposta_media 6 0.001%
// expect: * g espera_media 6 0.001%
