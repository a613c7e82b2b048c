// A constant is worked out as the running program would, at the edges of the arithmetic too.
algoritmo caso
  constante resto = (-9223372036854775807 - 1) mod -1;
  constante enorme = 1e308 * 10;
  constante indefinido = infinito - infinito;
  parametro inteiro menos_um = -1;
  parametro dez = 10;
  real x <- 1e308 * dez;
  escreva(resto, " ", enorme = x, " ", indefinido = indefinido, " ", maximo(indefinido, 1));
  escreva((-9223372036854775807 - 1) mod menos_um, " ", x = infinito, " ", x - x = x - x, " ", maximo(x - x, 1));
fimalgoritmo

// prints: 0 verdadeiro falso 1
// prints: 0 verdadeiro falso 1
