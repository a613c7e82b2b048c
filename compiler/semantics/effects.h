/* What each function does, directly and through its calls. The checker notes every use as it meets
 * it; once all are in, they tell what may run where and what can change during a run. */
#ifndef SEMANTICS_EFFECTS_H
#define SEMANTICS_EFFECTS_H

#include "syntax/declaration.h"

/* clang-format off */
#define EFFECTS(X) /* id, what some code "cannot ..." */ \
    X(REQUIRES,  "usar exija fora de um bloco atomico", "use exija outside an atomico block") \
    X(WAITS,     "esperar: só um processo espera", "wait: only a process waits") \
    X(GIVES_UP,  "chamar desista, que encerra um processo", "call desista, which ends a process") \
    X(SIMULATES, "chamar simule", "call simule") \
    X(REPORTS,   "imprimir relatórios nem ler margens", "print reports or read margins") \
    X(RESULTS,   "ler métricas, que só existem depois de simule", \
                 "read metrics, which only exist after simule") \
    X(CUSTOMER,  "usar 'cliente': aqui não há nenhum", "use 'cliente': there is none here") \
    X(STATE,     "ler um estado, que só existe durante a simulação", \
                 "read a state, which only exists during the simulation") \
    X(CLOCK,     "ler o relógio", "read the clock") \
    X(ACTS,      "agir sobre a simulação", "act on the simulation") \
    X(ACTIVATES, "ativar processos", "activate processes") \
    X(DRAWN,     "ler um sorteio, que só tem valor dentro de uma replicação", \
                 "read a sorteio, which only has a value inside a replication") \
    X(ASSIGNS,   "atribuir a variáveis", "assign variables") \
    X(DRAWS,     "sortear números", "draw numbers") \
    X(WRITES,    "escrever", "write") \
    X(IN_ORDER,  "ler um traco ou uma sequencia, pois só usaria o primeiro valor", \
                 "read a traco or a sequencia, as it would use only the first value") \
    X(CHANGING,  "acompanhar uma variável que o código do modelo muda", \
                 "follow a variable that the model's code changes") \
    X(LASTS,     "esperar nem agir sobre a simulação, salvo com semáforos e canais", \
                 "wait or act on the simulation, except through semaphores and channels") \
    X(MAY_FAIL,  "", "") /* the branch of an atomic block */ \
    X(CANCELS,   "", "") \
    X(STALE,     "", "") /* reads a variable that only the replications change */ \
    X(TRACE,     "", "") /* reads a traco */ \
    X(OBSERVES,  "", "") \
    X(INDEX,     "", "") \
    X(UNSTEADY,  "", "") /* reads a variable that the model's code assigns */

#define AS_EFFECT(id, ...) EFFECT_##id,
typedef enum Effect { EFFECTS(AS_EFFECT) EFFECT_COUNT } Effect;
/* clang-format on */
#define DOES(id) (1U << EFFECT_##id)

/* When a function runs. */
typedef enum FunctionRole {
    ROLE_MAIN,
    ROLE_SUBPROGRAM, /* whenever its callers do */
    ROLE_DESIGN,     /* in otimize, before a design is simulated */
    ROLE_CRITERION,  /* its objective or a requirement */
    ROLE_SETTING,    /* at each simule */
    /* The rest belong to a replication. */
    ROLE_INITIAL, /* once, for a value that is meant to be the first */
    ROLE_START,   /* once, for a value that holds throughout */
    ROLE_RATE,    /* these two as ROLE_START, and again when a variable changes */
    ROLE_SERVERS,
    ROLE_TIMER, /* during the run, for no customer in particular */
    ROLE_CUSTOMER,
    ROLE_MESSAGE, /* an actor's method */
    ROLE_PROCESS,
    ROLE_RESULT
} FunctionRole;

typedef struct Use {
    Span span;
    unsigned effects;
    Function *callee;
    Symbol *variable;
    bool assigns;
    bool in_atomic;        /* its text is inside an atomic block */
    bool starts_branch;    /* of the atomic block that is its span */
    bool ignores_value;    /* it is the target of an assignment, or is only measured */
    const Expr *value;     /* that it is assigned, where the use is that assignment */
    uint32_t repeats_from; /* 0, or where the outermost loop around it starts */
    uint32_t decisions;    /* its function's, up to here */
    Symbol *formal;        /* the `ref` or array argument that the variable is passed to */
} Use;

typedef struct Call {
    Function *caller;
    bool in_atomic;
} Call;

typedef struct Facts {
    FunctionRole role;
    Formula *formula; /* that it stands for, or NULL */
    LIST(Use) uses;
    uint32_t decisions; /* conditions, loop limits and the like, so far */

    LIST(Call) callers;
    unsigned effects;
    Span origin[EFFECT_COUNT]; /* a place where each happens */
    int outermost;             /* the least depth among the owners of the variables it assigns */
    uint64_t key;              /* of its draws: made of names alone */
    bool in_run, in_time, in_level, in_main, in_setting;
} Facts;

/* The uses that one aguarde's condition makes. */
typedef struct AwaitUses {
    Function *function;
    size_t first, end;
} AwaitUses;

/* An atomic block. Its own use comes just before those of its first branch. */
typedef struct Atomic {
    Stmt *stmt;
    Function *function;
    size_t *bounds; /* of its branches among the uses: one more than there are branches */
} Atomic;

struct Checker;
void note_use(struct Checker *c, Use use);
void note_effects(struct Checker *c, Span span, unsigned effects);
void note_variable(struct Checker *c, Use use);
/* For the variable that was noted first after this many uses. */
void ignore_value(struct Checker *c, size_t uses_before, const Symbol *variable);
void note_call(struct Checker *c, Span span, Symbol *callee);

/* sharing.c: follows variables into `ref` and array arguments. */
void spread_assigned(struct Checker *c);
void spread_watched(struct Checker *c);
void spread_followed(struct Checker *c);

/* Its own, and those of what it calls. */
unsigned effects_of(const Use *use);
/* The name of the variable that gives the use this effect. */
const char *variable_behind(struct Checker *c, const Use *use, Effect effect);
void check_effects(struct Checker *c);

#endif
