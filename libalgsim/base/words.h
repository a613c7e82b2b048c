/* The words of the language that a C program has no use for; the rest are in algsim/tables.h.
 * All are written without accents, and match regardless of case and accents. */
#ifndef BASE_WORDS_H
#define BASE_WORDS_H

/* clang-format off */

#define RESERVED_WORDS(X) /* token, Portuguese, English */ \
    X(ALGORITHM, "algoritmo", "algorithm")         X(END_ALGORITHM, "fimalgoritmo", "endalgorithm") \
    X(LIBRARY, "biblioteca", "library")            X(DEFINE, "defina", "set") \
    X(SIMULATE, "simule", "simulate")              X(IF, "se", "if") \
    X(THEN, "entao", "then")                       X(ELSE, "senao", "else") \
    X(END_IF, "fimse", "endif")                    X(WHILE, "enquanto", "while") \
    X(DO, "faca", "do")                            X(END_WHILE, "fimenquanto", "endwhile") \
    X(FOR, "para", "for")                          X(END_FOR, "fimpara", "endfor") \
    X(REPEAT, "repita", "repeat")                  X(UNTIL, "ate", "until") \
    X(BREAK, "pare", "break")                      X(RETURN, "retorne", "return") \
    X(END_FUNCTION, "fimfuncao", "endfunction")    X(END_PROCEDURE, "fimprocedimento", "endprocedure") \
    X(END_PROCESS, "fimprocesso", "endprocess")    X(ACTIVATE, "ative", "activate") \
    X(AND, "e", "and")                             X(OR, "ou", "or") \
    X(NOT, "nao", "not")                           X(DIV, "div", "div") \
    X(MOD, "mod", "mod")                           X(TRUE, "verdadeiro", "true") \
    X(FALSE, "falso", "false")                     X(END_RECORD, "fimregistro", "endrecord") \
    X(END_MONITOR, "fimmonitor", "endmonitor")     X(END_ACTOR, "fimator", "endactor") \
    X(END_ATOMIC, "fimatomico", "endatomic")

/* Tokens of the grammar that are ordinary names wherever it does not expect them. */
#define CONTEXTUAL_WORDS(X) /* token, Portuguese, English */ \
    X(RECORD, "registro", "record")                X(MONITOR, "monitor", "monitor") \
    X(ACTOR, "ator", "actor")                      X(LIST, "lista", "list") \
    X(BEHAVIOUR, "comportamento", "behavior")      X(ACCEPTS, "aceita", "accepts") \
    X(ATOMIC, "atomico", "atomic")                 X(OR_ELSE, "ou_entao", "or_else") \
    X(MODEL, "modelo", "model")                    X(RESOURCE, "recurso", "resource") \
    X(EVENTS, "eventos", "events")                 X(LINES, "filas", "queues") \
    X(DISCIPLINE, "disciplina", "discipline")      X(SOURCE, "fonte", "source") \
    X(POPULATION, "populacao", "population")       X(CENTRE, "centro", "station") \
    X(ROUTE, "rota", "route")                      X(ATTRIBUTE, "atributo", "attribute") \
    X(ON_LEAVING, "ao_sair", "on_leave")           X(DRAWN, "sorteio", "draw") \
    X(MEASURE, "medida", "measure")                X(OVER_TIME, "no_tempo", "time_weighted") \
    X(RESULT, "resultado", "result")               X(SEMAPHORE, "semaforo", "semaphore") \
    X(CHANNEL, "canal", "channel")                 X(CAPACITY, "capacidade", "capacity") \
    X(CONSTANT, "constante", "constant")           X(PARAMETER, "parametro", "parameter") \
    X(FUNCTION, "funcao", "function")              X(PROCEDURE, "procedimento", "procedure") \
    X(PROCESS, "processo", "process")              X(REF, "ref", "ref") \
    X(FROM, "de", "from")                          X(STEP, "passo", "step") \
    X(OPTIMISE, "otimize", "optimize")             X(MINIMISE, "minimize", "minimize") \
    X(MAXIMISE, "maximize", "maximize")            X(VARY, "varie", "vary") \
    X(REQUIRE, "exija", "require")                 X(TEAM, "equipe", "team") \
    X(CLASS, "classe", "class")                    X(SERVES, "atende", "serves") \
    X(ASSEMBLES, "monta", "assembles")             X(WITH, "com", "with")

/* Contextual as well. */
#define TYPE_WORDS(X) /* type and token, Portuguese, English */ \
    X(INTEGER, "inteiro", "integer")               X(REAL, "real", "real") \
    X(LOGICAL, "logico", "boolean")                X(TEXT, "texto", "string") \
    X(CONDITION, "condicao", "condition")          X(TASK, "tarefa", "task")

/* Names with a meaning of their own in some places, unless the program declares them. */
#define SPECIAL_WORDS(X) /* id, Portuguese, English */ \
    X(SELF, "este", "this")                        X(INFINITE, "infinito", "infinity") \
    X(AUTOMATIC, "automatico", "automatic")        X(INDEX, "indice", "index") \
    X(CUSTOMER, "cliente", "customer")             X(ENTRY, "entrada", "entry") \
    X(NETWORK, "rede", "network")                  X(EXIT, "saida", "exit") \
    X(LOSS, "perda", "loss")                       X(LOSE, "perde", "lose") \
    X(BLOCK, "bloqueia", "block")                  X(SCHEDULE, "por_periodo", "per_period") \
    X(INSTANTS, "instantes", "arrival_times")      X(NUMBER, "numero", "number") \
    X(WAIT, "espera", "wait")                      X(RESPONSE, "resposta", "response") \
    X(STATE, "estado", "state")                    X(PERIODS, "periodos", "periods") \
    X(BATCH_SIZE, "tamanho_do_lote", "batch_size") X(PUSH_OUT, "expulsa", "push_out") \
    X(RESUME, "retoma", "resume")                  X(RESTART, "reinicia", "restart") \
    X(IN_ORDER, "em_ordem", "in_order")            X(OLDEST, "mais_antigo", "oldest")

/* Built-ins that need no model. A `most` of -1 is any number. */
#define BUILTINS(X) /* id, Portuguese, English, fewest arguments, most, arguments */ \
    X(WRITE,   "escreva",   "print",   0, -1, "...") \
    X(ABS,     "abs",       "abs",     1,  1, "x") \
    X(SQRT,    "raiz",      "sqrt",    1,  1, "x") \
    X(EXP,     "exp",       "exp",     1,  1, "x") \
    X(LN,      "ln",        "ln",      1,  1, "x") \
    X(SIN,     "seno",      "sin",     1,  1, "x") \
    X(COS,     "cosseno",   "cos",     1,  1, "x") \
    X(FLOOR,   "piso",      "floor",   1,  1, "x") \
    X(CEILING, "teto",      "ceil",    1,  1, "x") \
    X(ROUND,   "arredonde", "round",   1,  1, "x") \
    X(MINIMUM, "minimo",    "min",     2, -1, "a, b, ...") \
    X(MAXIMUM, "maximo",    "max",     2, -1, "a, b, ...") \
    X(SIZE,    "tamanho",   "size",    1,  1, "vetor") \
    X(INSERT,  "insira",    "insert",  2,  3, "lista, x [, posicao]") \
    X(REMOVE,  "retire",    "remove",  1,  2, "lista [, posicao]") \
    X(REQUIRE, "exija",     "require", 1,  1, "condicao") \
    X(BECOME,  "assuma",    "become",  1,  1, "comportamento") \
    X(CHOOSE,  "escolha",   "choose",  3,  3, "condicao, a, b")

/* Built-ins that act on the simulation, or that read its data and results. */
#define OPERATIONS(X) /* id, Portuguese, English, fewest arguments, most, arguments */ \
    X(PRINT_REPORT,    "imprimeRelatorio", "printReport",    0, 0, "") \
    X(PRINT_STATES,    "imprimeEstados",   "printStates",    0, 0, "") \
    X(PRINT_CUSTOMERS, "imprimeClientes",  "printCustomers", 1, 1, "n") \
    X(PRINT_EVENTS,    "imprimeEventos",   "printEvents",    1, 1, "n") \
    X(MARGIN,          "margem",           "margin",         1, 1, "centro.metrica") \
    X(CLOCK,           "relogio",          "clock",          0, 0, "") \
    X(OBSERVE,         "observe",          "observe",        2, 2, "medida, x") \
    X(CLOSE,           "encerre",          "stop_run",       0, 0, "") \
    X(GIVE_UP,         "desista",          "abandon",        0, 0, "") \
    X(HOLD,            "espere",           "hold",           1, 1, "duracao") \
    X(WAKE,            "desperte",         "wake",           1, 1, "tarefa") \
    X(JOIN,            "junte",            "join",           1, 2, "tarefa [, prazo]") \
    X(JOIN_FIRST,      "junte_primeiro",   "join_first",     1, 1, "tarefas") \
    X(CANCEL,          "cancele",          "cancel",         1, 1, "tarefa") \
    X(REQUEST,         "requisite",        "request",        1, 2, "centro [, prioridade]") \
    X(RELEASE,         "libere",           "release",        1, 1, "centro") \
    X(VISIT,           "visite",           "visit",          1, 2, "centro [, duracao]") \
    X(ACQUIRE,         "adquira",          "acquire",        1, 2, "semaforo [, n]") \
    X(SIGNAL,          "sinalize",         "signal",         1, 2, "semaforo [, n]") \
    X(SEND,            "envie",            "send",           2, 2, "canal, x") \
    X(RECEIVE,         "receba",           "receive",        1, 1, "canal") \
    X(AWAIT,           "aguarde",          "await",          1, 2, "condicao [, prazo]") \
    X(PERCENTILE,      "percentil",        "percentile",     2, 2, "centro.espera, p") \
    X(SUM,             "soma",             "sum",            1, 1, "vetor") \
    X(COLUMN,          "coluna",           "column",         1, 2, "\"arquivo.csv\", \"coluna\"")

#define AS_SPECIAL_WORD(id, ...) WORD_##id,
#define AS_BUILTIN(id, ...) BUILTIN_##id,
#define AS_OPERATION(id, ...) OPERATION_##id,

typedef enum { SPECIAL_WORDS(AS_SPECIAL_WORD) SPECIAL_WORD_COUNT } SpecialWord;
typedef enum { BUILTINS(AS_BUILTIN) BUILTIN_COUNT } Builtin;
typedef enum { OPERATIONS(AS_OPERATION) OPERATION_COUNT } Operation;

/* clang-format on */

#endif
