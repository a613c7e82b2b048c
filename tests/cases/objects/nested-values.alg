// Assignment copies all the way down, and keeps a ref to any part good.
algoritmo caso
  registro Item texto nome; inteiro n <- 1; fimregistro
  registro Tarefa
    lista de Item itens;
    real hist[2][2];
    logico marcas[3];
    Item primeiro <- Item("p");
    inteiro dobro <- 2 * primeiro.n;
    procedimento insira(texto nome) insira(itens, Item(nome + "!")); fimprocedimento
    funcao tamanho(): inteiro retorne tamanho(itens); fimfuncao
  fimregistro
  registro Arvore inteiro valor; lista de Arvore filhos; fimregistro
  funcao total(Arvore a): inteiro
    inteiro s <- a.valor;
    para i de 1 ate tamanho(a.filhos) faca s <- s + total(a.filhos[i]); fimpara
    retorne s;
  fimfuncao
  Tarefa a, b;
  procedimento troca(ref real x) a <- b; x <- x + 1; fimprocedimento
  a.insira("um"); a.hist[2][1] <- 5; a.marcas[3] <- verdadeiro;
  b <- a;
  b.insira("dois"); b.itens[1].n <- 7;
  escreva(a.tamanho(), " ", b.tamanho(), " ", a.itens[1].n, " ", b.itens[1].nome, " ", b.marcas[3], " ", b.dobro);
  troca(a.hist[2][1]);
  escreva(a.hist[2][1], " ", b.hist[2][1], " ", retire(a.itens, 2).nome, " ", tamanho(a.hist[1]));
  Arvore t <- Arvore(1, [Arvore(2, [Arvore(4)]), Arvore(8)]);
  insira(t.filhos, t);
  escreva(total(t));
  t <- t.filhos[1];
  escreva(total(t));
fimalgoritmo

// prints: 1 2 1 um! verdadeiro 2
// prints: 6 5 dois! 2
// prints: 30
// prints: 6
