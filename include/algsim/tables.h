/* The words that the compiler and the library share, each defined once. */
#ifndef ALGSIM_TABLES_H
#define ALGSIM_TABLES_H

/* clang-format off */

/* A count of -1 marks list arguments (discreta: the values, then their probabilities) and
 * 0 a file and a column. The result is an integer 'i', a real 'r' or a logical 'l'. */
#define ALGSIM_DISTRIBUTIONS(X) /* id, Portuguese, English, argument count, result, arguments */ \
    X(EXPONENTIAL,      "exponencial",       "exponential",      1, 'r', "media") \
    X(CONSTANT,         "constante",         "constant",         1, 'r', "v") \
    X(UNIFORM,          "uniforme",          "uniform",          2, 'r', "min, max") \
    X(TRIANGULAR,       "triangular",        "triangular",       3, 'r', "min, moda, max") \
    X(ERLANG,           "erlang",            "erlang",           2, 'r', "fases, media") \
    X(GAMMA,            "gama",              "gamma",            2, 'r', "media, desvio") \
    X(HYPEREXPONENTIAL, "hiperexponencial",  "hyperexponential", 2, 'r', "media, desvio") \
    X(LOGNORMAL,        "lognormal",         "lognormal",        2, 'r', "media, desvio") \
    X(NORMAL,           "normal",            "normal",           2, 'r', "media, desvio") \
    X(TRUNCATED_NORMAL, "normal_truncada",   "truncated_normal", 4, 'r', "media, desvio, min, max") \
    X(WEIBULL,          "weibull",           "weibull",          2, 'r', "forma, escala") \
    X(PARETO,           "pareto",            "pareto",           2, 'r', "forma, minimo") \
    X(BETA,             "beta",              "beta",             4, 'r', "a, b, min, max") \
    X(PERT,             "pert",              "pert",             3, 'r', "min, moda, max") \
    X(RANDOM_INTEGER,   "inteiro_aleatorio", "random_integer",   2, 'i', "min, max") \
    X(POISSON,          "poisson",           "poisson",          1, 'i', "media") \
    X(GEOMETRIC,        "geometrica",        "geometric",        1, 'i', "media") \
    X(BERNOULLI,        "bernoulli",         "bernoulli",        1, 'l', "p") \
    X(DISCRETE,         "discreta",          "discrete",         -1, 'r', "[valores], [probabilidades]") \
    X(SEQUENCE,         "sequencia",         "sequence",         -1, 'r', "[valores]") \
    X(EMPIRICAL,        "empirica",          "empirical",        0, 'r', "\"arquivo.csv\", \"coluna\"") \
    X(TRACE,            "traco",             "trace",            0, 'r', "\"arquivo.csv\", \"coluna\"")

#define ALGSIM_DISCIPLINES(X) /* id, Portuguese, English, synonym */ \
    X(FIFO,        "FIFO",       "FIFO",       "FCFS") \
    X(LIFO,        "LIFO",       "LIFO",       "LCFS") \
    X(RANDOM,      "ALEATORIA",  "RANDOM",     "SIRO") \
    X(SJF,         "SJF",        "SJF",        "") \
    X(SRPT,        "SRPT",       "SRPT",       "") \
    X(PRIORITY,    "PRIORIDADE", "PRIORITY",   "") \
    X(PREEMPTIVE,  "PREEMPTIVA", "PREEMPTIVE", "") \
    X(PS,          "PS",         "PS",         "") \
    X(ROUND_ROBIN, "RR",         "RR",         "")

/* Owners: 's' an open source, 'p' a population, 'c' a centre, 'e' a team. A property that is
 * evaluated anew at each use takes any value; the others take a number (taxa and servidores also a schedule, or a
 * function: see algsim_variables_changed).
 * QUANTUM and SWITCH are the arguments of RR, and have no owner of their own. */
#define ALGSIM_PROPERTIES(X) /* id, Portuguese, English, owners, evaluated at each use, range */ \
    X(INTERVAL,    "intervalo",      "interval",    "s",  true,  DURATION_OR_INFINITE) \
    X(RATE,        "taxa",           "rate",        "s",  false, DURATION) \
    X(START,       "inicio",         "start",       "s",  false, DURATION) \
    X(END,         "fim",            "end",         "s",  false, DURATION_OR_INFINITE) \
    X(LIMIT,       "limite",         "limit",       "s",  false, COUNT_OR_INFINITE) \
    X(BATCH,       "lote",           "batch",       "s",  true,  COUNT) \
    X(PRIORITY,    "prioridade",     "priority",    "sp", true,  FINITE) \
    X(SIZE,        "tamanho",        "size",        "p",  false, COUNT) \
    X(PAUSE,       "pausa",          "think_time",  "p",  true,  DURATION_OR_INFINITE) \
    X(SERVICE,     "servico",        "service",     "c",  true,  DURATION) \
    X(SERVERS,     "servidores",     "servers",     "ce", false, POSITIVE_COUNT_OR_INFINITE) \
    X(CAPACITY,    "capacidade",     "capacity",    "c",  false, POSITIVE_COUNT_OR_INFINITE) \
    X(WHEN_FULL,   "quando_cheio",   "when_full",   "c",  false, COUNT) /* an AlgSimWhenFull */ \
    X(DISCIPLINE,  "disciplina",     "discipline",  "c",  false, COUNT) /* an AlgSimDiscipline */ \
    X(QUANTUM,     "quantum",        "quantum",     "",   false, POSITIVE_OR_INFINITE) \
    X(SWITCH,      "troca",          "switch",      "",   false, DURATION) \
    X(PATIENCE,    "paciencia",      "patience",    "c",  true,  DURATION_OR_INFINITE) \
    X(UPTIME,      "falhas",         "uptime",      "ce", true,  DURATION_OR_INFINITE) \
    X(REPAIR,      "reparo",         "repair",      "ce", true,  DURATION_OR_INFINITE) \
    X(WAIT_TARGET, "meta_de_espera", "wait_target", "c",  false, DURATION_OR_INFINITE) \
    X(BATCH_LIMIT,   "lote",              "batch",       "c",  false, POSITIVE_COUNT_OR_INFINITE) \
    X(BATCH_MINIMUM, "lote_minimo",       "min_batch",   "c",  false, POSITIVE_COUNT) \
    X(BATCH_WAIT,    "espera_do_lote",    "batch_wait",  "c",  false, DURATION_OR_INFINITE) \
    X(ASSEMBLY,      "monta",             "assembles",   "c",  false, POSITIVE_COUNT) /* by class */ \
    X(SETUP,         "preparo",           "setup",       "c",  true,  DURATION) \
    X(JOCKEYING,     "troca_de_fila",     "jockeying",   "c",  false, POSITIVE_COUNT) \
    X(INTERRUPTED,   "interrompido",      "interrupted", "c",  false, COUNT) /* an AlgSimInterrupted */ \
    X(WEAR,          "falhas_em_servico", "busy_uptime", "ce", true,  DURATION_OR_INFINITE) \
    X(WIDTH,         "ocupa",             "occupies",    "c",  true,  POSITIVE_COUNT) \
    X(SERVES,        "atende",            "serves",      "e",  false, COUNT) /* algsim_team_serves */ \
    X(CHOICE,        "escolhe",           "picks",       "e",  false, COUNT) /* an AlgSimChoice */

#define ALGSIM_WHEN_FULL(X) /* id, Portuguese, English */ \
    X(LOSE, "perde", "lose") X(BLOCK, "bloqueia", "block") X(PUSH_OUT, "expulsa", "push_out")

#define ALGSIM_INTERRUPTIONS(X) /* id, Portuguese, English */ \
    X(RESUME, "retoma", "resume") X(RESTART, "reinicia", "restart") X(LOSE, "perde", "lose")

#define ALGSIM_CHOICES(X) /* id, Portuguese, English */ \
    X(IN_ORDER, "em_ordem", "in_order") X(OLDEST, "mais_antigo", "oldest")

/* Those from MEAN_INTERVAL on belong to the one-queue form. */
#define ALGSIM_SETTINGS(X) /* id, Portuguese, English, range */ \
    X(HORIZON,         "tempo_de_simulacao",   "simulation_time",   POSITIVE_OR_INFINITE) \
    X(CUSTOMERS,       "total_de_clientes",    "total_customers",   POSITIVE_COUNT) \
    X(WARMUP,          "aquecimento",          "warmup",            DURATION) \
    X(REPLICATIONS,    "replicacoes",          "replications",      POSITIVE_COUNT) \
    X(PRECISION,       "precisao",             "precision",         FRACTION) \
    X(CONFIDENCE,      "confianca",            "confidence",        FRACTION) \
    X(SEED,            "semente",              "seed",              COUNT) \
    X(UNIT,            "unidade",              "unit",              TEXT) \
    X(PERIOD,          "periodo",              "period",            POSITIVE) \
    X(CYCLE,           "ciclo",                "cycle",             POSITIVE) \
    X(START_HOUR,      "hora_inicial",         "start_hour",        HOUR) \
    X(RESPONSE_TARGET, "meta_de_resposta",     "response_target",   DURATION_OR_INFINITE) \
    X(MEAN_INTERVAL,   "tempo_entre_chegadas", "interarrival_time", POSITIVE) \
    X(MEAN_SERVICE,    "tempo_de_servico",     "service_time",      DURATION) \
    X(SERVERS,         "servidores",           "servers",           POSITIVE_COUNT_OR_INFINITE) \
    X(CAPACITY,        "capacidade",           "capacity",          POSITIVE_COUNT_OR_INFINITE) \
    X(POPULATION,      "populacao",            "population",        POSITIVE_COUNT_OR_INFINITE)

/* Owners: 'c' a centre, 'n' the network or a class end to end, 'm' a medida, 't' a medida
 * no_tempo, 'r' a resultado, 's' a semaphore, 'h' a channel, 'e' a team. */
#define ALGSIM_METRICS(X) /* id, Portuguese, English, owners */ \
    X(DURATION,            "duracao",                "duration",         "n") \
    X(CUSTOMERS,           "clientes",               "customers",        "cnsh") \
    X(COMPLETED,           "atendidos",              "served",           "cne") \
    X(THROUGHPUT,          "vazao",                  "throughput",       "cne") \
    X(LOST,                "perdidos",               "lost",             "cn") \
    X(ABANDONED,           "desistencias",           "abandoned",        "cn") \
    X(UNFINISHED,          "incompletos",            "unfinished",       "cnsh") \
    X(LOSS_PROBABILITY,    "prob_perda",             "prob_loss",        "cn") \
    X(ABANDON_PROBABILITY, "prob_desistencia",       "prob_abandon",     "cn") \
    X(MEAN_INTERVAL,       "intervalo_medio",        "mean_interval",    "c") \
    X(MEAN_SERVICE,        "servico_medio",          "mean_service",     "c") \
    X(MEAN_WAIT,           "espera_media",           "mean_wait",        "cnsh") \
    X(WAIT_PROBABILITY,    "prob_espera",            "prob_wait",        "csh") \
    X(WAIT_OF_WAITERS,     "espera_dos_que_esperam", "wait_of_delayed",  "csh") \
    X(WAIT_OF_ALL,         "espera_de_todos",        "wait_of_all",      "c") \
    X(MEAN_RESPONSE,       "resposta_media",         "mean_response",    "cn") \
    X(WAIT_P50,            "espera_p50",             "wait_p50",         "csh") \
    X(WAIT_P90,            "espera_p90",             "wait_p90",         "csh") \
    X(WAIT_P95,            "espera_p95",             "wait_p95",         "csh") \
    X(WAIT_P99,            "espera_p99",             "wait_p99",         "csh") \
    X(RESPONSE_P50,        "resposta_p50",           "response_p50",     "cn") \
    X(RESPONSE_P90,        "resposta_p90",           "response_p90",     "cn") \
    X(RESPONSE_P95,        "resposta_p95",           "response_p95",     "cn") \
    X(RESPONSE_P99,        "resposta_p99",           "response_p99",     "cn") \
    X(MAX_WAIT,            "espera_maxima",          "max_wait",         "cn") \
    X(MAX_RESPONSE,        "resposta_maxima",        "max_response",     "cn") \
    X(SERVICE_LEVEL,       "nivel_de_servico",       "service_level",    "cn") \
    X(UTILISATION,         "utilizacao",             "utilization",      "ce") \
    X(IDLE_PROBABILITY,    "prob_ocioso",            "prob_idle",        "ce") \
    X(BLOCKED_FRACTION,    "fracao_bloqueada",       "blocked_fraction", "ce") \
    X(REPAIR_FRACTION,     "fracao_em_reparo",       "repair_fraction",  "ce") \
    X(PREEMPTIONS,         "preempcoes",             "preemptions",      "c") \
    X(MEAN_QUEUE,          "fila_media",             "mean_queue",       "csh") \
    X(MEAN_POPULATION,     "populacao_media",        "mean_population",  "cn") \
    X(MAX_POPULATION,      "populacao_maxima",       "max_population",   "c") \
    X(MAX_QUEUE,           "fila_maxima",            "max_queue",        "c") \
    X(MEAN_BATCH,          "lote_medio",             "mean_batch",       "c") \
    X(MEAN,                "media",                  "mean",             "mtr") \
    X(TOTAL,               "soma",                   "sum",              "m") \
    X(OBSERVATIONS,        "contagem",               "count",            "m") \
    X(DEVIATION,           "desvio",                 "std_dev",          "mtr") \
    X(MINIMUM,             "minimo",                 "min",              "mt") \
    X(MAXIMUM,             "maximo",                 "max",              "mt") \
    X(P50,                 "p50",                    "p50",              "m") \
    X(P90,                 "p90",                    "p90",              "m") \
    X(P95,                 "p95",                    "p95",              "m") \
    X(P99,                 "p99",                    "p99",              "m")

#define ALGSIM_SELECTORS(X) /* id, Portuguese, English */ \
    X(CHOICE,      "",           "") /* {a: 0.3, b: 0.7} */ \
    X(RANDOM,      "aleatorio",  "random") \
    X(ROUND_ROBIN, "rodizio",    "round_robin") \
    X(SHORTEST,    "menor_fila", "shortest_queue") \
    X(SERIES,      "serie",      "series") \
    X(ALL,         "todos",      "all") \
    X(COMPUTED,    "",           "") /* by the program's code, for each customer */

/* Owners: 'c' a centre, 'h' a channel, 's' a semaphore. */
#define ALGSIM_STATES(X) /* id, Portuguese, English, owners */ \
    X(WAITING, "na_fila",   "in_queue", "che") \
    X(BUSY,    "ocupados",  "busy",     "ce") \
    X(PRESENT, "presentes", "present",  "ce") \
    X(VALUE,   "valor",     "value",    "s")

#define ALGSIM_AS_DISTRIBUTION(id, ...) ALGSIM_DISTRIBUTION_##id,
#define ALGSIM_AS_DISCIPLINE(id, ...) ALGSIM_DISCIPLINE_##id,
#define ALGSIM_AS_PROPERTY(id, ...) ALGSIM_PROPERTY_##id,
#define ALGSIM_AS_SETTING(id, ...) ALGSIM_SETTING_##id,
#define ALGSIM_AS_METRIC(id, ...) ALGSIM_METRIC_##id,
#define ALGSIM_AS_SELECTOR(id, ...) ALGSIM_SELECTOR_##id,
#define ALGSIM_AS_STATE(id, ...) ALGSIM_STATE_##id,
#define ALGSIM_AS_WHEN_FULL(id, ...) ALGSIM_WHEN_FULL_##id,
#define ALGSIM_AS_INTERRUPTED(id, ...) ALGSIM_INTERRUPTED_##id,
#define ALGSIM_AS_CHOICE(id, ...) ALGSIM_CHOICE_##id,

typedef enum { ALGSIM_DISTRIBUTIONS(ALGSIM_AS_DISTRIBUTION) ALGSIM_DISTRIBUTION_COUNT } AlgSimDistribution;
typedef enum { ALGSIM_DISCIPLINES(ALGSIM_AS_DISCIPLINE) ALGSIM_DISCIPLINE_COUNT } AlgSimDiscipline;
typedef enum { ALGSIM_PROPERTIES(ALGSIM_AS_PROPERTY) ALGSIM_PROPERTY_COUNT } AlgSimProperty;
typedef enum { ALGSIM_SETTINGS(ALGSIM_AS_SETTING) ALGSIM_SETTING_COUNT } AlgSimSetting;
typedef enum { ALGSIM_METRICS(ALGSIM_AS_METRIC) ALGSIM_METRIC_COUNT } AlgSimMetric;
typedef enum { ALGSIM_SELECTORS(ALGSIM_AS_SELECTOR) ALGSIM_SELECTOR_COUNT } AlgSimSelector;
typedef enum { ALGSIM_STATES(ALGSIM_AS_STATE) ALGSIM_STATE_COUNT } AlgSimState;
typedef enum { ALGSIM_WHEN_FULL(ALGSIM_AS_WHEN_FULL) ALGSIM_WHEN_FULL_COUNT } AlgSimWhenFull;
typedef enum { ALGSIM_INTERRUPTIONS(ALGSIM_AS_INTERRUPTED) ALGSIM_INTERRUPTED_COUNT } AlgSimInterrupted;
typedef enum { ALGSIM_CHOICES(ALGSIM_AS_CHOICE) ALGSIM_CHOICE_COUNT } AlgSimChoice;

/* clang-format on */

#define ALGSIM_MAX_CENTRES 100000
#define ALGSIM_MAX_SERVERS 1000000
#define ALGSIM_MAX_SCENARIOS 1000000
#define ALGSIM_DEFAULT_MAX_PRESENT 50000000

#endif
