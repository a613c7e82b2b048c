/* The words of the language that the library does not share; the rest are in algsim/tables.h.
 * All are written without accents, and match regardless of case and accents. */
#ifndef SYNTAX_WORDS_H
#define SYNTAX_WORDS_H

/* clang-format off */

#define RESERVED_WORDS(X) /* token, word */ \
    X(ALGORITHM, "algoritmo")   X(END_ALGORITHM, "fimalgoritmo") \
    X(LIBRARY, "biblioteca")    X(DEFINE, "defina")         X(SIMULATE, "simule") \
    X(IF, "se")                 X(THEN, "entao")            X(ELSE, "senao") \
    X(END_IF, "fimse")          X(WHILE, "enquanto")        X(DO, "faca") \
    X(END_WHILE, "fimenquanto") X(FOR, "para")              X(END_FOR, "fimpara") \
    X(REPEAT, "repita")         X(UNTIL, "ate")             X(BREAK, "pare") \
    X(RETURN, "retorne")        X(END_FUNCTION, "fimfuncao") \
    X(END_PROCEDURE, "fimprocedimento")                     X(END_PROCESS, "fimprocesso") \
    X(ACTIVATE, "ative")        X(AND, "e")                 X(OR, "ou") \
    X(NOT, "nao")               X(DIV, "div")               X(MOD, "mod") \
    X(TRUE, "verdadeiro")       X(FALSE, "falso") \
    X(END_RECORD, "fimregistro") X(END_MONITOR, "fimmonitor") X(END_ACTOR, "fimator") \
    X(END_ATOMIC, "fimatomico")

/* Tokens of the grammar that are ordinary names wherever it does not expect them. */
#define CONTEXTUAL_WORDS(X) /* token, word */ \
    X(RECORD, "registro")       X(MONITOR, "monitor")       X(ACTOR, "ator") \
    X(LIST, "lista")            X(BEHAVIOUR, "comportamento") X(ACCEPTS, "aceita") \
    X(ATOMIC, "atomico")        X(OR_ELSE, "ou_entao") \
    X(MODEL, "modelo")          X(RESOURCE, "recurso")      X(EVENTS, "eventos") \
    X(LINES, "filas")           X(DISCIPLINE, "disciplina") X(SOURCE, "fonte") \
    X(POPULATION, "populacao")  X(CENTRE, "centro")         X(ROUTE, "rota") \
    X(ATTRIBUTE, "atributo")    X(ON_LEAVING, "ao_sair")    X(DRAWN, "sorteio") \
    X(MEASURE, "medida")        X(OVER_TIME, "no_tempo")    X(RESULT, "resultado") \
    X(SEMAPHORE, "semaforo")    X(CHANNEL, "canal")         X(CAPACITY, "capacidade") \
    X(CONSTANT, "constante")    X(PARAMETER, "parametro")   X(FUNCTION, "funcao") \
    X(PROCEDURE, "procedimento") X(PROCESS, "processo")     X(REF, "ref") \
    X(FROM, "de")               X(STEP, "passo")            X(OPTIMISE, "otimize") \
    X(MINIMISE, "minimize")     X(MAXIMISE, "maximize")     X(VARY, "varie") \
    X(REQUIRE, "exija")

/* Contextual as well. */
#define TYPE_WORDS(X) /* type and token, word */ \
    X(INTEGER, "inteiro") X(REAL, "real") X(LOGICAL, "logico") X(TEXT, "texto") \
    X(CONDITION, "condicao") X(TASK, "tarefa")

/* Names with a meaning of their own in some places, unless the program declares them. */
#define SPECIAL_WORDS(X) /* id, word */ \
    X(SELF, "este") \
    X(INFINITE, "infinito")     X(AUTOMATIC, "automatico")  X(INDEX, "indice") \
    X(CUSTOMER, "cliente")      X(ENTRY, "entrada")         X(NETWORK, "rede") \
    X(EXIT, "saida")            X(LOSS, "perda")            X(LOSE, "perde") \
    X(BLOCK, "bloqueia")        X(SCHEDULE, "por_periodo")  X(INSTANTS, "instantes") \
    X(NUMBER, "numero")         X(WAIT, "espera")           X(RESPONSE, "resposta") \
    X(STATE, "estado")          X(PERIODS, "periodos")

/* Built-ins that need no model. A `most` of -1 is any number. */
#define BUILTINS(X) /* id, word, fewest arguments, most, arguments */ \
    X(WRITE,   "escreva",   0, -1, "...") \
    X(ABS,     "abs",       1,  1, "x") \
    X(SQRT,    "raiz",      1,  1, "x") \
    X(EXP,     "exp",       1,  1, "x") \
    X(LN,      "ln",        1,  1, "x") \
    X(SIN,     "seno",      1,  1, "x") \
    X(COS,     "cosseno",   1,  1, "x") \
    X(FLOOR,   "piso",      1,  1, "x") \
    X(CEILING, "teto",      1,  1, "x") \
    X(ROUND,   "arredonde", 1,  1, "x") \
    X(MINIMUM, "minimo",    2, -1, "a, b, ...") \
    X(MAXIMUM, "maximo",    2, -1, "a, b, ...") \
    X(SIZE,    "tamanho",   1,  1, "vetor") \
    X(INSERT,  "insira",    2,  3, "lista, x [, posicao]") \
    X(REMOVE,  "retire",    1,  2, "lista [, posicao]") \
    X(REQUIRE, "exija",     1,  1, "condicao") \
    X(BECOME,  "assuma",    1,  1, "comportamento") \
    X(CHOOSE,  "escolha",   3,  3, "condicao, a, b")

/* Built-ins that act on the simulation, or that read its data and results. */
#define OPERATIONS(X) /* id, word, fewest arguments, most, arguments */ \
    X(PRINT_REPORT, "imprimeRelatorio", 0, 0, "") \
    X(PRINT_STATES, "imprimeEstados",   0, 0, "") \
    X(PRINT_CUSTOMERS, "imprimeClientes", 1, 1, "n") \
    X(PRINT_EVENTS, "imprimeEventos",   1, 1, "n") \
    X(MARGIN,       "margem",           1, 1, "centro.metrica") \
    X(CLOCK,        "relogio",          0, 0, "") \
    X(OBSERVE,      "observe",          2, 2, "medida, x") \
    X(CLOSE,        "encerre",          0, 0, "") \
    X(GIVE_UP,      "desista",          0, 0, "") \
    X(HOLD,         "espere",           1, 1, "duracao") \
    X(WAKE,         "desperte",         1, 1, "tarefa") \
    X(JOIN,         "junte",            1, 2, "tarefa [, prazo]") \
    X(JOIN_FIRST,   "junte_primeiro",   1, 1, "tarefas") \
    X(CANCEL,       "cancele",          1, 1, "tarefa") \
    X(REQUEST,      "requisite",        1, 2, "centro [, prioridade]") \
    X(RELEASE,      "libere",           1, 1, "centro") \
    X(VISIT,        "visite",           1, 2, "centro [, duracao]") \
    X(ACQUIRE,      "adquira",          1, 2, "semaforo [, n]") \
    X(SIGNAL,       "sinalize",         1, 2, "semaforo [, n]") \
    X(SEND,         "envie",            2, 2, "canal, x") \
    X(RECEIVE,      "receba",           1, 1, "canal") \
    X(AWAIT,        "aguarde",          1, 2, "condicao [, prazo]") \
    X(PERCENTILE,   "percentil",        2, 2, "centro.espera, p") \
    X(SUM,          "soma",             1, 1, "vetor") \
    X(COLUMN,       "coluna",           1, 2, "\"arquivo.csv\", \"coluna\"")

#define AS_SPECIAL_WORD(id, ...) WORD_##id,
#define AS_BUILTIN(id, ...) BUILTIN_##id,
#define AS_OPERATION(id, ...) OPERATION_##id,

typedef enum { SPECIAL_WORDS(AS_SPECIAL_WORD) SPECIAL_WORD_COUNT } SpecialWord;
typedef enum { BUILTINS(AS_BUILTIN) BUILTIN_COUNT } Builtin;
typedef enum { OPERATIONS(AS_OPERATION) OPERATION_COUNT } Operation;

/* clang-format on */

#endif
