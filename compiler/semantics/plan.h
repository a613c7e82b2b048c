/* The checked model: what lowering needs in order to describe it to the library. */
#ifndef SEMANTICS_PLAN_H
#define SEMANTICS_PLAN_H

#include "syntax/declaration.h"

typedef LIST(ModelDeclaration *) DeclarationList;

typedef struct AttributeValue {
    struct CustomerAttribute *attribute;
    const Expr *value;
} AttributeValue;

typedef struct CustomerAttribute {
    const Name *name;
    int slot;
    TypeKind type;                  /* REAL or LOGICAL; VOID until its first use */
    const ModelDeclaration *source; /* the last to declare it, at `span`; NULL if only assigned */
    Span span;

    /* A number may stand for an integer, as long as it is only ever given whole values. */
    LIST(AttributeValue) readers; /* the values that are made from it */
    const Expr *fractional, *used_as_integer;
    bool is_class; /* it was only assigned classes, so it is cliente.classe and needs no slot */
} CustomerAttribute;

/* The arrivals or the service of the one-queue form. */
typedef struct QueueTime {
    AlgSimDistribution letter; /* ALGSIM_DISTRIBUTION_COUNT for G */
    double phases;
    ModelDeclaration *setting;
    Expr *mean; /* NULL where the setting's expression is the time itself */
} QueueTime;

typedef struct QueueLine {
    const char *name;
    Expr *share; /* NULL for equal shares */
    int line;
} QueueLine;

/* The one-queue form's source and centre are the first names, and its lines come next. */
enum { QUEUE_SOURCE, QUEUE_CENTRE, QUEUE_FIRST_LINE };

typedef struct SingleQueue {
    /* Its items are the two letters, the servers, and perhaps the capacity and the population. Its
     * properties hold the discipline. */
    ModelDeclaration *declaration;
    const char *centre_name;
    QueueTime arrivals, service;
    LIST(QueueLine) lines;
    const char *labels[3]; /* NULL without eventos */
} SingleQueue;

/* cliente.classe <- ... */
typedef struct ClassChange {
    const Symbol *to;
    const Function *function; /* in which it stands */
    /* Once the model is finished: its centre or stage, or NULL where it could run at any. */
    const Symbol *place;
    bool always;
} ClassChange;

/* As algsim_random_hold takes it. */
typedef struct RandomHold {
    Expr *time, *count;
} RandomHold;

typedef struct ModelPlan {
    DeclarationList by_kind[MODEL_KIND_COUNT];
    SingleQueue *queue; /* or NULL */
    /* In the order of their AlgSimNames, which follow those of the one-queue form. */
    DeclarationList named;
    SymbolList stages; /* the processes that stand in routes */

    ModelDeclaration *settings[ALGSIM_SETTING_COUNT];
    bool automatic_warmup;
    LIST(CustomerAttribute *) attributes; /* by slot */
    const CustomerAttribute *numbering;   /* among them, cliente.numero where it is read; or NULL */
    LIST(Stmt *) parameters;              /* by index */
    /* How many of the first statements of main, which set the fixed values, the seed may need. */
    size_t values_before_seed;
    ExprList drawn_by_code; /* in processes and subprograms, with arguments known at simule */
    ExprList drawn_once;    /* the same, in a sorteio or another value of a whole replication */
    LIST(RandomHold) random_holds;
    LIST(uint64_t) site_keys; /* by site */
    int64_t flags;            /* AlgSimProgramFlag */
    LIST(ClassChange) class_changes;
    bool closes;       /* there is an encerre() */
    NameList releases; /* as AlgSimProgram has them */
} ModelPlan;

bool property_is_per_use(AlgSimProperty property);
/* trees.c: whether a draw is written in it. */
bool has_draw(const Expr *expr);

#endif
