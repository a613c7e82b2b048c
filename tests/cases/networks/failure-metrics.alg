// Up 4, down 2: work 10 runs in [0, 4], [6, 10] and [12, 14].
algoritmo caso
  fonte f { intervalo 1; inicio 0; limite 1; }
  centro c { servico 10; falhas 4; reparo 2; }
  rota f -> c;
  simule;
fimalgoritmo

// expect: c * resposta_media 14 1e-6
// expect: c * espera_media 4 1e-6
// expect: c * servico_medio 10 1e-6
// expect: c * fracao_em_reparo 0.2857142857 1e-6
// expect: c * utilizacao 0.7142857143 1e-6
// expect: c * prob_ocioso 0 1e-6
// expect: c * prob_espera 1 1e-6
// expect: c * fila_media 0.2857142857 1e-6
// expect: * * duracao 14 1e-6
