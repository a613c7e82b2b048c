// The third customer overtakes the second, and the task that each starts still reads its row.
algoritmo caso
  fonte f { instantes traco("trace-row-of-a-task.csv", "chegada"); }
  centro c { servico 5; disciplina LIFO; }
  centro d { servico traco("trace-row-of-a-task.csv", "tarefa"); servidores infinito; }
  processo parte(inteiro n)
    real inicio <- relogio();
    visite(d);
    escreva(n, " ", traco("trace-row-of-a-task.csv", "tarefa"), " ", relogio() - inicio);
  fimprocesso
  processo pedido() junte(ative parte(cliente.numero)); fimprocesso
  rota f -> c -> pedido;
  simule;
fimalgoritmo

// prints: 1 1 1
// prints: 3 3 3
// prints: 2 2 2
