// No deadlock: each waiter's release is far off, and comes through a task, a message, a condition or
// an ao_sair.
algoritmo caso
  semaforo s[1] = 0;
  semaforo t = 0;
  semaforo u = 0;
  semaforo v = 0;
  canal h: inteiro;
  logico pronto;
  fonte f { intervalo 1000; limite 1; }
  centro c { servico 1; ao_sair { sinalize(v); } }
  processo pega(inteiro qual)
    se qual = 1 entao adquira(s[1]); senao se qual = 2 entao adquira(t);
    senao se qual = 3 entao adquira(u); senao adquira(v); fimse
  fimprocesso
  processo solta() sinalize(s[1]); fimprocesso
  processo ouve() inteiro x <- receba(h); sinalize(t); fimprocesso
  processo vigia() aguarde(pronto); sinalize(u); fimprocesso
  processo tarde() para i de 1 ate 300000 faca espere(0.01); fimpara ative solta(); envie(h, 1); pronto <- verdadeiro; fimprocesso
  rota f -> c;
  para i de 1 ate 4 faca ative pega(i); fimpara
  ative ouve(); ative vigia(); ative tarde();
  defina tempo_de_simulacao 10;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: u * espera_media 3000 0.001%
// expect: v * espera_media 1001 0.001%
