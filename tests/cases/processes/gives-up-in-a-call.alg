// desista() leaves every call at once, and the route after the process is not taken.
algoritmo caso
  fonte f { intervalo 1; limite 4; atributo fica = sequencia([1, 0]); }
  centro c { servico 1; }
  funcao senha(): texto
    texto t <- "a" + "b";
    se cliente.fica = 1 entao retorne t; fimse
    desista();
  fimfuncao
  processo decide() escreva(relogio(), senha()); fimprocesso
  rota f -> decide -> c;
  simule;
  escreva(rede.desistencias, " ", c.clientes);
fimalgoritmo

// prints: 1ab
// prints: 3ab
// prints: 2 2
