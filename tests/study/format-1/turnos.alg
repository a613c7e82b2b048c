// turnos.fatia was written from these very bytes, with -r 2 --format csv.
algoritmo turnos
  fonte f { intervalo 1; limite 4; }
  centro c { servidores por_periodo(3, [0, 1]); servico 0.5; }
  rota f -> c;
  defina tempo_de_simulacao 6;
  simule;
  imprimeRelatorio();
fimalgoritmo
