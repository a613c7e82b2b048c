/* The part of the syntax tree that declares the model. */
#ifndef SYNTAX_DECLARATION_H
#define SYNTAX_DECLARATION_H

#include "syntax/ast.h"

/* An expression that the model evaluates, and what the checker found out about it. */
typedef struct Formula {
    Expr *expr; /* NULL where it was left out */
    Function *function;
    /* It is a number, or one draw, and nothing that it depends on changes during a run. */
    bool steady;
    bool is_tree;    /* it is not steady only because of draws that algsim_operation can combine */
    bool follows;    /* a taxa or servidores that reads what changes with time */
    bool per_member; /* it reads `indice` */
    bool reads_in_order; /* it reads a traco, and nothing that changes while a customer waits */
    /* One of its traco, where it reads a row of each every time; else NULL. */
    const Expr *steady_trace;
} Formula;

/* Whether the route's `pick` is made for each customer. */
static inline bool is_computed(const Expr *destination) {
    const Formula *pick = destination->kind == EXPR_PLACE || destination->kind == EXPR_SELECTOR
                              ? destination->pick
                              : NULL;
    return pick &&
           (!pick->steady || (destination->kind == EXPR_PLACE && pick->expr->kind == EXPR_DRAW));
}

/* What narrows a METRIC. Each is NULL, or one of its operands. */
typedef struct MetricParts {
    Expr *class_member, *period, *present, *percent;
} MetricParts;
enum { METRIC_PERIOD_COUNT = -1 }; /* the `metric` of rede.periodos */

/* A class of customers after `para`, a centre after `atende`, or a team after `com`. */
typedef struct ClassName {
    Identifier name;
    Formula index; /* in an array of sources; without one, the name stands for them all */
    Symbol *symbol;
} ClassName;
typedef LIST(ClassName) ClassList;

typedef enum PropertyKind {
    PROPERTY_VALUE,
    PROPERTY_ATTRIBUTE,
    PROPERTY_ACTION,
    PROPERTY_SERVES
} PropertyKind;

typedef struct Property {
    PropertyKind kind;
    Identifier name;   /* its word, or the attribute's name */
    Formula value;     /* an ACTION has only the function */
    ClassList classes; /* or the centres that it SERVES */
    ClassName team;    /* without a name where there is no `com` */
    Block *action;
    bool gives_instants; /* an intervalo that was written as instantes: a traco or an array */
    AlgSimProperty id;   /* ALGSIM_PROPERTY_COUNT until it is known to be a valid VALUE */
} Property;
typedef LIST(Property *) PropertyList;

typedef enum ModelKind {
    MODEL_LIBRARY,    /* name */
    MODEL_QUEUE,      /* modelo name {items}; the checker makes the servers its value */
    MODEL_RESOURCE,   /* name */
    MODEL_EVENTS,     /* name {items} */
    MODEL_LINES,      /* filas name {items}, each an OPTION */
    MODEL_DISCIPLINE, /* defina disciplina name count {value} */
    MODEL_SETTING,    /* defina name value */
    MODEL_SOURCE,     /* name[count] {properties} */
    MODEL_POPULATION, /* name[count] {properties} */
    MODEL_CENTRE,     /* name[count] {properties} */
    MODEL_ROUTE,      /* origins -> items para classes se value */
    MODEL_DRAWN,      /* sorteio name = value */
    MODEL_MEASURE,    /* name[count] over_time */
    MODEL_RESULT,     /* name[count] = value */
    MODEL_SEMAPHORE,  /* name[count] = value */
    MODEL_CHANNEL,    /* name[count]: carries, with value as its capacidade */
    MODEL_TEAM,       /* name[count] {properties} */
    MODEL_CLASS,      /* name */
    MODEL_KIND_COUNT
} ModelKind;

typedef struct ModelDeclaration {
    ModelKind kind;
    Span span;
    Identifier name;
    Formula count, value;
    ExprList origins, items;
    PropertyList properties;
    ClassList classes;
    Record *record; /* of a centre that is a monitor or a type of actor */
    TypeKind carries;
    bool over_time;

    /* From the checker. */
    Symbol *symbol;
    uint64_t given;                              /* a PropertySet, without an infinite capacidade */
    LIST(const struct ModelDeclaration *) teams; /* of a centre */
    bool damaged; /* it has a property that is not understood, so one may seem to be missing */
    bool held, visited;     /* a centre, by requisite and by visite */
    LIST(Function *) users; /* the processes that do so, once the effects are known */
    bool reads_trace;       /* a source */
    bool needs_service;     /* by a visite that does not bring its own */
    /* A source: the last centres to give its class a paciencia and a servico. */
    const struct ModelDeclaration *last_given_by[2];
    bool per_member; /* a route whose destinations read `indice` */
} ModelDeclaration;

#endif
