// With exponential work and time limits, the population is a birth-death chain with rates 1 and
// 1 + n under any discipline: P(0) and the mean are both 1 / (e - 1).
algoritmo caso
  fonte f { taxa 3; }
  centro a { disciplina PS; }
  centro b { disciplina RR(0.3); }
  centro c { disciplina LIFO; }
  processo usa(inteiro qual)
    se qual = 1 entao visite(a, exponencial(1));
    senao se qual = 2 entao visite(b, exponencial(1));
    senao visite(c, exponencial(1));
    fimse
  fimprocesso
  processo pede()
    tarefa t <- ative usa(inteiro_aleatorio(1, 3));
    se nao junte(t, exponencial(1)) entao cancele(t); fimse
  fimprocesso
  rota f -> pede;
  defina tempo_de_simulacao 2e5;
  simule;
  imprimeRelatorio();
fimalgoritmo

// expect: a * populacao_media 0.58198 2%
// expect: a * utilizacao 0.41802 2%
// expect: b * populacao_media 0.58198 2%
// expect: b * utilizacao 0.41802 2%
// expect: c * utilizacao 0.41802 2%
// expect: c * prob_desistencia 0.58198 2%
// expect: c * prob_espera 0.41802 2%
