algoritmo caso
  fonte a { instantes [1, -2]; }
  fonte b { instantes [1]; taxa 1; }
  fonte d[2] { taxa 1 + por_periodo(1, [1]); }
  medida m[2];
  centro c { servico traco("f.csv", 0) para a; servico 1 para b, d[3]; ao_sair { observe(m, 1); } }
  rota a, b, d -> c;
  defina tempo_de_simulacao 1;
  defina hora_inicial 24;
  simule;
  escreva(percentil(c.espera, 0.95));
  escreva(percentil(c.vazao, 95));
  escreva(c.d.clientes);
  escreva(c.clientes[0]);
  escreva(soma(3));
  parametro p[] = [1, 2];
  procedimento zera(real v[]) v[1] <- 0; fimprocedimento
  zera(p);
  parametro texto t[] = ["a"];
fimalgoritmo

// error: 2 negativo
// error: 3 taxa
// error: 4 por_periodo
// error: 6 coluna
// error: 6 fora
// error: 6 índice
// error: 9 hora
// error: 11 95
// error: 12 espera
// error: 13 índice
// error: 14 período
// error: 15 lista
// error: 18 mudar
// error: 19 números
