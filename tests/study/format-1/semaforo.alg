// The shard beside this file was written from these very bytes, with -r 2 --shard 1/1 --format csv.
algoritmo semaforo
  fonte f { intervalo 1; limite 3; }
  semaforo s = 1;
  processo usa() adquira(s); espere(2); sinalize(s); fimprocesso
  rota f -> usa;
  simule;
  imprimeRelatorio();
fimalgoritmo
