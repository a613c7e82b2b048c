// A cancelled task leaves its wait, and gives back its servers, its monitor and its lock.
algoritmo caso
  centro c { }
  semaforo trava = 1; semaforo itens = 1; semaforo vazio = 0;
  canal cheio: texto capacidade 0; canal mudo: texto;
  logico nunca_;
  monitor m
    condicao k;
    procedimento dorme() aguarde(k); escreva("nunca"); fimprocedimento
    procedimento fica() espere(50); fimprocedimento
    procedimento passa() fimprocedimento
  fimmonitor
  ator A() funcao lenta(): texto espere(20); retorne "r"; fimfuncao fimator
  A a <- ative A();
  processo p(inteiro n)
    se n = 1 entao adquira(trava); adquira(itens); requisite(c); espere(50); libere(c); sinalize(trava);
    senao se n = 2 entao requisite(c); espere(50); libere(c);
    senao se n = 3 entao visite(c, 50);
    senao se n = 4 entao adquira(vazio);
    senao se n = 5 entao envie(cheio, "x");
    senao se n = 6 entao escreva(receba(mudo));
    senao se n = 7 entao aguarde(nunca_, 30);
    senao se n = 8 entao atomico exija(nunca_); fimatomico
    senao se n = 9 entao m.dorme();
    senao se n <= 11 entao m.fica();
    senao se n <= 13 entao escreva(a.lenta());
    senao se n = 14 entao junte(ative p(20));
    senao se n = 15 entao junte_primeiro([ative p(20), ative p(20)]);
    senao espere(9); retorne;
    fimse
    escreva("nunca ", n);
  fimprocesso
  processo chefe()
    lista de tarefa t;
    para n de 1 ate 15 faca insira(t, ative p(n)); fimpara
    espere(1);
    insira(t, ative p(0));
    para n de 1 ate 16 faca cancele(t[n]); fimpara
    escreva(c.presentes, " ", m.presentes, " ", A.presentes, " ", trava.valor, " ", itens.valor);
    para n de 1 ate 16 faca junte(t[n]); fimpara
    m.passa();
    escreva(relogio());
  fimprocesso
  ative chefe();
  simule;
  escreva(c.desistencias, " ", rede.duracao);
fimalgoritmo

// prints: 0 0 1 1 0
// prints: 1
// prints: 3 20
