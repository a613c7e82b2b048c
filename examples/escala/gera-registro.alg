// Um registro de chamadas sintético
// Faz as vezes do arquivo do cliente: dez dias úteis de uma central aberta das 8 às 20 horas.
// Como a verdade está aqui, dá para conferir o que o algsim-fit acha.
algoritmo gera_registro
  constante dias = 10;
  real por_hora[] <- [40, 85, 130, 120, 80, 70, 100, 125, 110, 75, 50, 30];

  funcao dois_digitos(inteiro n): texto
    texto digito[] <- ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
    retorne digito[n div 10 + 1] + digito[n mod 10 + 1];
  fimfuncao

  funcao hh_mm_ss(real minutos): texto
    inteiro s <- piso(60 * minutos);
    retorne dois_digitos(s div 3600) + ":" + dois_digitos(s div 60 mod 60) + ":" + dois_digitos(s mod 60);
  fimfuncao

  // O relógio só anda com a central aberta: 720 minutos por dia.
  processo anota()
    inteiro dia <- piso(relogio() / 720);
    texto data <- "2026-06-" + dois_digitos(1 + dia + 2 * (dia div 5));
    real duracao <- lognormal(4, 2.5) + 0.5 / 60;   // o meio segundo arredonda
    escreva(data, " ", hh_mm_ss(8 * 60 + relogio() - 720 * dia), ";", hh_mm_ss(duracao));
  fimprocesso

  fonte chamadas { taxa por_periodo(60, por_hora) / 60; fim 720 * dias; }
  rota chamadas -> anota;

  escreva("# Dados sintéticos, gerados por gera-registro.alg: nenhuma destas chamadas aconteceu.");
  escreva("Chegada;Duração");
  simule;
fimalgoritmo
