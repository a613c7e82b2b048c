/* The words that the compiler and the library share, each defined once. */
#ifndef ALGSIM_TABLES_H
#define ALGSIM_TABLES_H

/* clang-format off */

/* A count of -1 marks list arguments (discreta: the values, then their probabilities) and
 * 0 a file and a column. The result is an integer 'i', a real 'r' or a logical 'l'. */
#define ALGSIM_DISTRIBUTIONS(X) /* id, word, argument count, result, arguments */ \
    X(EXPONENTIAL,      "exponencial",       1, 'r', "media") \
    X(CONSTANT,         "constante",         1, 'r', "v") \
    X(UNIFORM,          "uniforme",          2, 'r', "min, max") \
    X(TRIANGULAR,       "triangular",        3, 'r', "min, moda, max") \
    X(ERLANG,           "erlang",            2, 'r', "fases, media") \
    X(GAMMA,            "gama",              2, 'r', "media, desvio") \
    X(HYPEREXPONENTIAL, "hiperexponencial",  2, 'r', "media, desvio") \
    X(LOGNORMAL,        "lognormal",         2, 'r', "media, desvio") \
    X(NORMAL,           "normal",            2, 'r', "media, desvio") \
    X(TRUNCATED_NORMAL, "normal_truncada",   4, 'r', "media, desvio, min, max") \
    X(WEIBULL,          "weibull",           2, 'r', "forma, escala") \
    X(PARETO,           "pareto",            2, 'r', "forma, minimo") \
    X(BETA,             "beta",              4, 'r', "a, b, min, max") \
    X(PERT,             "pert",              3, 'r', "min, moda, max") \
    X(RANDOM_INTEGER,   "inteiro_aleatorio", 2, 'i', "min, max") \
    X(POISSON,          "poisson",           1, 'i', "media") \
    X(GEOMETRIC,        "geometrica",        1, 'i', "media") \
    X(BERNOULLI,        "bernoulli",         1, 'l', "p") \
    X(DISCRETE,         "discreta",         -1, 'r', "[valores], [probabilidades]") \
    X(SEQUENCE,         "sequencia",        -1, 'r', "[valores]") \
    X(EMPIRICAL,        "empirica",          0, 'r', "\"arquivo.csv\", \"coluna\"") \
    X(TRACE,            "traco",             0, 'r', "\"arquivo.csv\", \"coluna\"")

#define ALGSIM_DISCIPLINES(X) /* id, word, synonym */ \
    X(FIFO,        "FIFO",       "FCFS") \
    X(LIFO,        "LIFO",       "LCFS") \
    X(RANDOM,      "ALEATORIA",  "SIRO") \
    X(SJF,         "SJF",        "") \
    X(SRPT,        "SRPT",       "") \
    X(PRIORITY,    "PRIORIDADE", "") \
    X(PREEMPTIVE,  "PREEMPTIVA", "") \
    X(PS,          "PS",         "") \
    X(ROUND_ROBIN, "RR",         "")

/* Owners: 's' an open source, 'p' a population, 'c' a centre. A property that is evaluated anew at
 * each use takes any value; the others take a number (taxa and servidores also a schedule, or a
 * function: see algsim_variables_changed).
 * QUANTUM and SWITCH are the arguments of RR, and have no owner of their own. */
#define ALGSIM_PROPERTIES(X) /* id, word, owners, evaluated at each use, range */ \
    X(INTERVAL,    "intervalo",      "s",  true,  DURATION) \
    X(RATE,        "taxa",           "s",  false, DURATION) \
    X(START,       "inicio",         "s",  false, DURATION) \
    X(END,         "fim",            "s",  false, DURATION_OR_INFINITE) \
    X(LIMIT,       "limite",         "s",  false, COUNT_OR_INFINITE) \
    X(BATCH,       "lote",           "s",  true,  COUNT) \
    X(PRIORITY,    "prioridade",     "sp", true,  FINITE) \
    X(SIZE,        "tamanho",        "p",  false, COUNT) \
    X(PAUSE,       "pausa",          "p",  true,  DURATION) \
    X(SERVICE,     "servico",        "c",  true,  DURATION) \
    X(SERVERS,     "servidores",     "c",  false, POSITIVE_COUNT_OR_INFINITE) \
    X(CAPACITY,    "capacidade",     "c",  false, POSITIVE_COUNT_OR_INFINITE) \
    X(WHEN_FULL,   "quando_cheio",   "c",  false, COUNT) /* 0 perde, 1 bloqueia */ \
    X(DISCIPLINE,  "disciplina",     "c",  false, COUNT) /* an AlgSimDiscipline */ \
    X(QUANTUM,     "quantum",        "",   false, POSITIVE) \
    X(SWITCH,      "troca",          "",   false, DURATION) \
    X(PATIENCE,    "paciencia",      "c",  true,  DURATION_OR_INFINITE) \
    X(UPTIME,      "falhas",         "c",  true,  DURATION_OR_INFINITE) \
    X(REPAIR,      "reparo",         "c",  true,  DURATION) \
    X(WAIT_TARGET, "meta_de_espera", "c",  false, DURATION_OR_INFINITE)

/* Those from MEAN_INTERVAL on belong to the one-queue form. */
#define ALGSIM_SETTINGS(X) /* id, word, range */ \
    X(HORIZON,       "tempo_de_simulacao",   POSITIVE) \
    X(CUSTOMERS,     "total_de_clientes",    POSITIVE_COUNT) \
    X(WARMUP,        "aquecimento",          DURATION) \
    X(REPLICATIONS,  "replicacoes",          POSITIVE_COUNT) \
    X(PRECISION,     "precisao",             FRACTION) \
    X(CONFIDENCE,    "confianca",            FRACTION) \
    X(SEED,          "semente",              COUNT) \
    X(UNIT,          "unidade",              TEXT) \
    X(PERIOD,        "periodo",              POSITIVE) \
    X(CYCLE,         "ciclo",                POSITIVE) \
    X(START_HOUR,    "hora_inicial",         HOUR) \
    X(RESPONSE_TARGET, "meta_de_resposta",   DURATION_OR_INFINITE) \
    X(MEAN_INTERVAL, "tempo_entre_chegadas", POSITIVE) \
    X(MEAN_SERVICE,  "tempo_de_servico",     DURATION) \
    X(SERVERS,       "servidores",           POSITIVE_COUNT_OR_INFINITE) \
    X(CAPACITY,      "capacidade",           POSITIVE_COUNT_OR_INFINITE) \
    X(POPULATION,    "populacao",            POSITIVE_COUNT_OR_INFINITE)

/* Owners: 'c' a centre, 'n' the network or a class end to end, 'm' a medida, 't' a medida
 * no_tempo, 'r' a resultado, 's' a semaphore, 'h' a channel. */
#define ALGSIM_METRICS(X) /* id, word, owners */ \
    X(DURATION,          "duracao",                "n") \
    X(CUSTOMERS,         "clientes",               "cnsh") \
    X(COMPLETED,         "atendidos",              "cn") \
    X(THROUGHPUT,        "vazao",                  "cn") \
    X(LOST,              "perdidos",               "cn") \
    X(ABANDONED,         "desistencias",           "cn") \
    X(UNFINISHED,        "incompletos",            "cnsh") \
    X(LOSS_PROBABILITY,  "prob_perda",             "cn") \
    X(ABANDON_PROBABILITY, "prob_desistencia",     "cn") \
    X(MEAN_INTERVAL,     "intervalo_medio",        "c") \
    X(MEAN_SERVICE,      "servico_medio",          "c") \
    X(MEAN_WAIT,         "espera_media",           "cnsh") \
    X(WAIT_PROBABILITY,  "prob_espera",            "csh") \
    X(WAIT_OF_WAITERS,   "espera_dos_que_esperam", "csh") \
    X(WAIT_OF_ALL,       "espera_de_todos",        "c") \
    X(MEAN_RESPONSE,     "resposta_media",         "cn") \
    X(WAIT_P50,          "espera_p50",             "csh") \
    X(WAIT_P90,          "espera_p90",             "csh") \
    X(WAIT_P95,          "espera_p95",             "csh") \
    X(WAIT_P99,          "espera_p99",             "csh") \
    X(RESPONSE_P50,      "resposta_p50",           "cn") \
    X(RESPONSE_P90,      "resposta_p90",           "cn") \
    X(RESPONSE_P95,      "resposta_p95",           "cn") \
    X(RESPONSE_P99,      "resposta_p99",           "cn") \
    X(MAX_WAIT,          "espera_maxima",          "cn") \
    X(MAX_RESPONSE,      "resposta_maxima",        "cn") \
    X(SERVICE_LEVEL,     "nivel_de_servico",       "cn") \
    X(UTILISATION,       "utilizacao",             "c") \
    X(IDLE_PROBABILITY,  "prob_ocioso",            "c") \
    X(BLOCKED_FRACTION,  "fracao_bloqueada",       "c") \
    X(REPAIR_FRACTION,   "fracao_em_reparo",       "c") \
    X(PREEMPTIONS,       "preempcoes",             "c") \
    X(MEAN_QUEUE,        "fila_media",             "csh") \
    X(MEAN_POPULATION,   "populacao_media",        "cn") \
    X(MAX_POPULATION,    "populacao_maxima",       "c") \
    X(MAX_QUEUE,         "fila_maxima",            "c") \
    X(MEAN,              "media",                  "mtr") \
    X(TOTAL,             "soma",                   "m") \
    X(OBSERVATIONS,      "contagem",               "m") \
    X(DEVIATION,         "desvio",                 "mtr") \
    X(MINIMUM,           "minimo",                 "mt") \
    X(MAXIMUM,           "maximo",                 "mt") \
    X(P50,               "p50",                    "m") \
    X(P90,               "p90",                    "m") \
    X(P95,               "p95",                    "m") \
    X(P99,               "p99",                    "m")

#define ALGSIM_SELECTORS(X) /* id, word */ \
    X(CHOICE,      "") /* {a: 0.3, b: 0.7} */ \
    X(RANDOM,      "aleatorio") \
    X(ROUND_ROBIN, "rodizio") \
    X(SHORTEST,    "menor_fila") \
    X(SERIES,      "serie") \
    X(ALL,         "todos") \
    X(COMPUTED,    "") /* by the program's code, for each customer */

/* Owners: 'c' a centre, 'h' a channel, 's' a semaphore. */
#define ALGSIM_STATES(X) /* id, word, owners */ \
    X(WAITING, "na_fila",   "ch") \
    X(BUSY,    "ocupados",  "c") \
    X(PRESENT, "presentes", "c") \
    X(VALUE,   "valor",     "s")

#define ALGSIM_AS_DISTRIBUTION(id, ...) ALGSIM_DISTRIBUTION_##id,
#define ALGSIM_AS_DISCIPLINE(id, ...) ALGSIM_DISCIPLINE_##id,
#define ALGSIM_AS_PROPERTY(id, ...) ALGSIM_PROPERTY_##id,
#define ALGSIM_AS_SETTING(id, ...) ALGSIM_SETTING_##id,
#define ALGSIM_AS_METRIC(id, ...) ALGSIM_METRIC_##id,
#define ALGSIM_AS_SELECTOR(id, ...) ALGSIM_SELECTOR_##id,
#define ALGSIM_AS_STATE(id, ...) ALGSIM_STATE_##id,

typedef enum { ALGSIM_DISTRIBUTIONS(ALGSIM_AS_DISTRIBUTION) ALGSIM_DISTRIBUTION_COUNT } AlgSimDistribution;
typedef enum { ALGSIM_DISCIPLINES(ALGSIM_AS_DISCIPLINE) ALGSIM_DISCIPLINE_COUNT } AlgSimDiscipline;
typedef enum { ALGSIM_PROPERTIES(ALGSIM_AS_PROPERTY) ALGSIM_PROPERTY_COUNT } AlgSimProperty;
typedef enum { ALGSIM_SETTINGS(ALGSIM_AS_SETTING) ALGSIM_SETTING_COUNT } AlgSimSetting;
typedef enum { ALGSIM_METRICS(ALGSIM_AS_METRIC) ALGSIM_METRIC_COUNT } AlgSimMetric;
typedef enum { ALGSIM_SELECTORS(ALGSIM_AS_SELECTOR) ALGSIM_SELECTOR_COUNT } AlgSimSelector;
typedef enum { ALGSIM_STATES(ALGSIM_AS_STATE) ALGSIM_STATE_COUNT } AlgSimState;

/* clang-format on */

#define ALGSIM_MAX_CENTRES 100000
#define ALGSIM_MAX_SERVERS 1000000
#define ALGSIM_MAX_SCENARIOS 1000000
#define ALGSIM_DEFAULT_MAX_PRESENT 50000000

#endif
