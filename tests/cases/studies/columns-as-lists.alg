algoritmo caso
  funcao primeiro(inteiro v[]): inteiro retorne v[1]; fimfuncao
  parametro chamadas[] = coluna("previsao.csv", "chamadas");
  inteiro agentes[2] <- coluna("previsao.csv", "agentes");
  inteiro qual <- 2;
  escreva(soma(chamadas), " ", soma(agentes) div 2, " ", soma([0.5, 2]));
  escreva(primeiro(coluna("previsao.csv", qual)), " ", tamanho(coluna("soltos.txt")));
  escreva(sequencia(coluna("soltos.txt")), " ", empirica("soltos.txt") >= 2);
fimalgoritmo

// prints: 420 4 2.5
// prints: 120 3
// prints: 2 verdadeiro
