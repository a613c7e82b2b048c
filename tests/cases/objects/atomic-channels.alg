// What a failed branch sent, took or signalled is undone, and wakes nobody.
algoritmo caso
  canal entrada: texto capacidade 1;
  canal saida_: texto capacidade 0;
  semaforo s = 0;
  logico aberto;
  lista de texto vistos;
  funcao tenta(): logico
    atomico adquira(s); retorne verdadeiro; ou_entao retorne falso; fimatomico
  fimfuncao
  processo passa()
    para i de 1 ate 2 faca
      atomico
        texto t <- receba(entrada) + "!";
        insira(vistos, t); envie(saida_, t); sinalize(s);
        exija(aberto);
      fimatomico
    fimpara
  fimprocesso
  processo poe() envie(entrada, "a"); envie(entrada, "b"); escreva("pos ", relogio()); fimprocesso
  processo tira() para i de 1 ate 2 faca escreva(receba(saida_), " ", relogio(), " ", tamanho(vistos)); espere(1); fimpara fimprocesso
  processo abre() espere(2); escreva(tenta(), " ", entrada.na_fila); aberto <- verdadeiro; espere(5); escreva(tenta(), " ", s.valor); fimprocesso
  ative passa(); ative poe(); ative tira(); ative abre();
  simule;
fimalgoritmo

// prints: falso 1
// prints: pos 2
// prints: a! 2 1
// prints: b! 3 2
// prints: verdadeiro 1
