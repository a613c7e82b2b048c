// Three full centres finish together at each whole minute, and their customers all move on.
algoritmo caso
  fonte f { intervalo 1; inicio 0; lote 3; limite 3; }
  centro c[3] { servico 1; capacidade 1; quando_cheio bloqueia; }
  rota f -> rodizio(c);
  rota c[1] -> c[2] -> c[3] -> c[1];
  defina tempo_de_simulacao 10;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: c[2] * atendidos 10 0
// expect: c[2] * fracao_bloqueada 0 0
// expect: * * perdidos 0 0
