// The report says why the spare wheel is never served.
algoritmo caso
  fonte roda { instantes [1, 2, 3]; }
  fonte quadro { instantes [1]; }
  centro c { servico 1; monta {quadro: 1, roda: 2}; }
  rota roda, quadro -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c * incompletos 1 0
// says: sobraram
