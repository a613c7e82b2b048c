// An array of monitors, an array of conditions, a deadline, and desista from inside.
algoritmo caso
  monitor sala[2]
    condicao vez[2];
    inteiro numero <- 10 * índice;
    funcao espera(inteiro k, real prazo): logico retorne aguarde(vez[k], prazo); fimfuncao
    funcao chama(inteiro k): inteiro
      inteiro antes <- vez[k].na_fila;
      sinalize(vez[k]);
      retorne numero + antes;
    fimfuncao
    procedimento ocupa() espere(3); desista(); fimprocedimento
  fimmonitor
  processo a(inteiro k, real prazo) logico veio <- sala[2].espera(k, prazo); escreva(k, " ", veio, " ", relogio()); fimprocesso
  processo b() espere(1); escreva(sala[1].chama(1), " ", sala[2].chama(1)); sala[2].ocupa(); escreva("nunca"); fimprocesso
  ative a(1, 9); ative a(2, 2); ative a(1, infinito); ative b();
  simule;
fimalgoritmo

// prints: 1 verdadeiro 1
// prints: 10 22
// prints: 2 falso 4
