// Through channels, processes and replications, each with a copy of its own.
algoritmo caso
  registro Pedido texto nome; lista de real pesos; fimregistro
  canal c: Pedido capacidade 1;
  lista de Pedido feitos <- [Pedido("a" + "b")];
  Pedido modelo_ <- Pedido("x", [1.5]);
  processo manda(Pedido p, lista de inteiro vezes)
    enquanto tamanho(vezes) > 0 faca
      insira(p.pesos, retire(vezes));
      envie(c, p);
    fimenquanto
  fimprocesso
  processo junta()
    enquanto verdadeiro faca espere(1); insira(feitos, receba(c)); fimenquanto
  fimprocesso
  funcao pesado(Pedido p): logico retorne tamanho(p.pesos) = 3; fimfuncao
  processo olha()
    aguarde(tamanho(feitos) >= 2);
    escreva(relogio(), " ", feitos[1].nome, " ", tamanho(modelo_.pesos));
    aguarde(pesado(feitos[tamanho(feitos)]));
    escreva(relogio(), " ", feitos[3].pesos[3]);
    aguarde(modelo_.nome = "y");
    escreva(relogio());
  fimprocesso
  processo muda() espere(5); modelo_ <- Pedido("y"); fimprocesso
  ative manda(modelo_, [7, 8, 9]); ative junta(); ative olha(); ative muda();
  defina replicacoes 2;
  simule;
fimalgoritmo

// prints: 1 ab 1
// prints: 2 8
// prints: 5
// prints: 1 ab 1
// prints: 2 8
// prints: 5
