// Channels carry every scalar type, and a process gets its own copy of an array.
algoritmo caso
  canal textos: texto;
  canal reais: real capacidade 1;
  canal logicos[2]: logico;
  canal tarefas: tarefa;
  processo dorme(texto nome, inteiro v[])
    v[1] <- v[1] + 1;
    escreva(nome, " ", espere(10), " ", v[1]);
  fimprocesso
  processo remetente(texto palavras[])
    inteiro v[1] <- [7];
    envie(tarefas, ative dorme(palavras[1] + palavras[2], v));
    v[1] <- 0;
    envie(textos, palavras[2] + "!");
    envie(reais, 2);
    envie(logicos[2], verdadeiro);
  fimprocesso
  processo destinatario()
    escreva(receba(textos), " ", receba(reais) / 4, " ", receba(logicos[2]));
    espere(4);
    desperte(receba(tarefas));
  fimprocesso
  ative remetente(["a", "b"]);
  ative destinatario();
  defina replicacoes 2;
  simule;
fimalgoritmo

// prints: b! 0.5 verdadeiro
// prints: ab 6 8
// prints: b! 0.5 verdadeiro
// prints: ab 6 8
