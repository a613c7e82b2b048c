// Waiting for what a closed source will bring is no deadlock while a process can still open it.
algoritmo caso
  real ritmo;
  semaforo pecas = 0;
  fonte f { taxa ritmo; limite 1; }
  centro d { servico 1; ao_sair { sinalize(pecas); } }
  processo monta() adquira(pecas); fimprocesso
  processo gerente()
    para i de 1 ate 3000000 faca espere(1); fimpara
    ritmo <- 1;
  fimprocesso
  rota f -> d;
  ative monta();
  ative gerente();
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: d * atendidos 1 0
