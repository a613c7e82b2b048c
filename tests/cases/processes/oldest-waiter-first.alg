// At 5 a newcomer finds the money there, but the one who has waited since 0 takes it.
algoritmo caso
  inteiro saldo;
  processo gasta(inteiro quem, real quando)
    espere(quando);
    aguarde(saldo >= 70);
    saldo <- saldo - 70;
    escreva(quem, " ", relogio());
  fimprocesso
  processo poupa()
    para i de 1 ate 2 faca espere(5); saldo <- saldo + 70; fimpara
  fimprocesso
  ative poupa(); ative gasta(1, 0); ative gasta(2, 5);
  simule;
fimalgoritmo

// prints: 1 5
// prints: 2 10
