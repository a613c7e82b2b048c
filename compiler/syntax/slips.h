/* What the parser and the checker both say of a beginner's slips. */
#ifndef SYNTAX_SLIPS_H
#define SYNTAX_SLIPS_H

#define TIME_UNITS                                                                                 \
    "ms|s|seg|segs|segundo|segundos|m|min|mins|minuto|minutos|h|hr|hrs|hs|hora|horas|d|dia|dias|"  \
    "semana|semanas|mes|meses|ano|anos|sec|secs|second|seconds|minute|minutes|hour|hours|day|"     \
    "days|week|weeks|month|months|year|years"

/* Each is a text in Portuguese, then in English. */
#define UNIT_HINT                                                                                    \
    "um número não leva unidade: use a mesma em todo o modelo; em minutos, 8 horas são 8 * 60 e " \
    "10 por hora é 10 / 60; 'defina unidade \"min\";' dá o nome dela ao relatório",                  \
        "a number takes no unit: use the same one all through the model; in minutes, 8 hours are "   \
        "8 * 60 and 10 an hour is 10 / 60; 'defina unidade \"min\";' names it in the report"
#define SERVICE_RATE_HINT                                                                          \
    "um centro leva o tempo de serviço, que é o inverso da taxa: para a taxa mu, escreva "       \
    "'servico exponencial(1 / mu);'",                                                              \
        "a centre takes the time that serving lasts, which is the inverse of the rate: for a "     \
        "rate mu, write 'servico exponencial(1 / mu);'"
#define READ_HINT                                                                                  \
    "um programa não lê do teclado: declare 'parametro x = 1;', e dê outro valor ao executar, " \
    "com -D x=2",                                                                                  \
        "a program does not read the keyboard: declare 'parametro x = 1;', and give another "      \
        "value when running it, with -D x=2"
#define SIMULATE_HINT                                                                              \
    "escreva só 'simule;', com a duração antes, em 'defina tempo_de_simulacao 480;'",              \
        "write just 'simule;', with the length before it, in 'defina tempo_de_simulacao 480;'"
#define REPORT_HINT                                                                                \
    "para ver os resultados, escreva 'imprimeRelatorio();' depois de 'simule;'",                   \
        "to see the results, write 'imprimeRelatorio();' after 'simule;'"

#endif
