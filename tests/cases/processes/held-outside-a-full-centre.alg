// bloqueia holds visite and requisite: the three end at 11, 21 and 31 at each centre.
algoritmo caso
  fonte f { intervalo 1; limite 3; }
  fonte g { intervalo 1; limite 3; }
  centro a { servico 10; capacidade 1; quando_cheio bloqueia; }
  centro b { capacidade 1; quando_cheio bloqueia; }
  processo visita() visite(a); fimprocesso
  processo usa() requisite(b); espere(10); libere(b); fimprocesso
  rota f -> visita;
  rota g -> usa;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: * f resposta_media 19 0.001%
// expect: * g resposta_media 19 0.001%
// expect: * f espera_media 9 0.001%
// expect: * g espera_media 9 0.001%
// expect: * * perdidos 0 0
