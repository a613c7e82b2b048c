// The two shards beside this file were written from these very bytes, with
// -r 3 --sweep dura=0.5,1.5 --states --format csv. They stay as they are while format 1 is read.
algoritmo guardado
  parametro dura = 1;
  medida saldo;
  fonte f { intervalo 1; limite 4; }
  centro c { servico dura; ao_sair { observe(saldo, relogio() - 4); escreva(relogio()); } }
  rota f -> c;
  simule;
  imprimeRelatorio();
fimalgoritmo
