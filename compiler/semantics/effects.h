/* What each function does, directly and through its calls. The checker notes every use as it meets
 * it; once all are in, they tell what may run where and what can change during a run. */
#ifndef SEMANTICS_EFFECTS_H
#define SEMANTICS_EFFECTS_H

#include "syntax/declaration.h"

/* clang-format off */
#define EFFECTS(X) /* id, what some code "cannot ..." */ \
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
    X(TRACE,     "", "") /* reads a traco */ \
    X(OBSERVES,  "", "") \
    X(INDEX,     "", "") \
    X(UNSTEADY,  "", "") /* reads a variable that the model's code assigns */

#define AS_EFFECT(id, ...) EFFECT_##id,
typedef enum Effect { EFFECTS(AS_EFFECT) EFFECT_COUNT } Effect;
/* clang-format on */
#define DOES(id) (1U << EFFECT_##id)

/* When a function runs. */
typedef enum Role {
    ROLE_MAIN,
    ROLE_SUBPROGRAM, /* whenever its callers do */
    ROLE_SETTING,    /* at each simule */
    /* The rest belong to a replication. */
    ROLE_START,
    ROLE_TIMER, /* during the run, for no customer in particular */
    ROLE_CUSTOMER,
    ROLE_PROCESS,
    ROLE_RESULT
} Role;

typedef struct Use {
    Span span;
    unsigned effects;
    Function *callee;
    Symbol *variable;
    bool assigns;
    Symbol *formal; /* the `ref` or array argument that the variable is passed to */
} Use;

typedef struct Facts {
    Role role;
    Formula *formula; /* that it stands for, or NULL */
    LIST(Use) uses;

    LIST(Function *) callers;
    unsigned effects;
    Span origin[EFFECT_COUNT]; /* a place where each happens */
    int outermost;             /* the least depth among the owners of the variables it assigns */
    bool in_run, in_setting;
} Facts;

/* The uses that one aguarde's condition makes. */
typedef struct Condition {
    Function *function;
    size_t first, end;
} Condition;

struct Checker;
void note_effects(struct Checker *c, Span span, unsigned effects);
void note_variable(struct Checker *c, Use use);
void note_call(struct Checker *c, Span span, Symbol *callee);

/* sharing.c: follows variables into `ref` and array arguments. */
void spread_assigned(struct Checker *c);
void spread_watched(struct Checker *c);

void check_effects(struct Checker *c);

#endif
