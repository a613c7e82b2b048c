// Each replication has its own copy of the actors, and references to one actor stay equal.
algoritmo caso
  registro Resposta inteiro n; Contador quem; fimregistro
  ator Contador(texto nome, inteiro vagas)
    inteiro n, usadas[vagas];
    comportamento aberto aceita soma, le;
    comportamento fechado aceita le;
    procedimento soma(lista de inteiro l) n <- n + retire(l); se n > 5 entao assuma(fechado); fimse fimprocedimento
    funcao le(): Resposta retorne Resposta(n + tamanho(usadas), este); fimfuncao
  fimator
  Contador c <- ative Contador("c", 100);
  lista de Contador todos <- [c, c];
  lista de inteiro l <- [3];
  c.soma(l);
  processo p(Contador meu)
    todos[1].soma(l); todos[2].soma(l);
    Resposta r <- meu.le();
    escreva(r.n, " ", r.quem = c, " ", tamanho(l), " ", Contador.na_fila);
  fimprocesso
  ative p(c);
  defina replicacoes 2;
  simule;
fimalgoritmo

// prints: 106 verdadeiro 1 1
// prints: 106 verdadeiro 1 1
