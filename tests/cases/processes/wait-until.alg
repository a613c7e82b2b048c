// Waiting until a time ends, although the clock is rounded to a tick.
algoritmo caso
  processo p()
    para i de 1 ate 20 faca
      real alvo <- relogio() + exponencial(1);
      enquanto relogio() < alvo faca espere(alvo - relogio()); fimenquanto
    fimpara
    escreva("fim");
  fimprocesso
  ative p();
  simule;
fimalgoritmo

// prints: fim
