// A request that waits long at a closed centre is no deadlock, nor is one for what a closed source
// will bring: both open at 3e5, after many checks.
algoritmo caso
  inteiro abertos;
  real ritmo;
  semaforo pecas = 0;
  centro c { servidores abertos; }
  fonte f { taxa ritmo; limite 1; }
  centro d { servico 1; ao_sair { sinalize(pecas); } }
  processo espera() requisite(c); libere(c); fimprocesso
  processo monta() adquira(pecas); fimprocesso
  processo gerente()
    para i de 1 ate 300000 faca espere(1); fimpara
    abertos <- 1;
    ritmo <- 1;
  fimprocesso
  rota f -> d;
  ative espera();
  ative monta();
  ative gerente();
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c * espera_media 300000 0.001%
// expect: d * atendidos 1 0
