// A condition wakes for writes through ref, to elements, and to what its functions read.
algoritmo caso
  inteiro n, v[3];
  logico aberto;
  texto senha;
  funcao soma(inteiro w[]): inteiro
    inteiro total;
    para i de 1 ate tamanho(w) faca total <- total + w[i]; fimpara
    retorne total;
  fimfuncao
  procedimento conta(ref inteiro r) r <- r + 1; fimprocedimento
  procedimento chega(ref inteiro r, inteiro alvo) aguarde(r >= alvo); fimprocedimento
  processo a() chega(n, 2); escreva("ref ", relogio()); fimprocesso
  processo b() aguarde(soma(v) = 3); escreva("soma ", relogio()); fimprocesso
  processo c() aguarde(aberto e senha = "ok"); escreva("texto ", relogio()); fimprocesso
  processo d() escreva(aguarde(v[n + 1] < 0, 0.5), " ", relogio()); fimprocesso
  processo muda()
    para i de 1 ate 3 faca espere(1); conta(n); conta(v[i]); fimpara
    espere(1); aberto <- verdadeiro;
    espere(1); senha <- "o" + "k";
  fimprocesso
  ative a(); ative b(); ative c(); ative d(); ative muda();
  simule;
fimalgoritmo

// prints: falso 0.5
// prints: ref 2
// prints: soma 3
// prints: texto 5
