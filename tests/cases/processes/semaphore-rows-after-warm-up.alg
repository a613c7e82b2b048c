// Customer k comes at k and starts at 2k - 1. Those from 4 to 6 are the window's, and wait 3, 4 and 5.
algoritmo caso
  fonte f { intervalo 1; }
  semaforo s[2] = 1;
  processo usa() adquira(s[2]); espere(2); sinalize(s[2]); fimprocesso
  rota f -> usa;
  defina aquecimento 3.5;
  defina tempo_de_simulacao 6.5;
  simule;
  escreva(s[2].clientes, " ", s[2].espera_media, " ", rede.espera_media, " ", s[1].clientes);
fimalgoritmo

// prints: 3 4 4 0
