// A condition set by ao_sair at the very deadline holds, since services end before processes run.
algoritmo caso
  logico pronto;
  fonte f { intervalo 1; inicio 0; limite 1; }
  centro c { servico 5; ao_sair { pronto <- verdadeiro; } }
  rota f -> c;
  processo p(real prazo)
    logico veio <- aguarde(pronto, prazo);
    escreva(veio, " ", relogio());
  fimprocesso
  ative p(0);
  ative p(4);
  ative p(5);
  simule;
fimalgoritmo

// prints: falso 0
// prints: falso 4
// prints: verdadeiro 5
