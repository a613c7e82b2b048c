/* Choosing among the options of a route. Each selector is one row of the table in selector.c. */
#ifndef ENGINE_SELECTOR_H
#define ENGINE_SELECTOR_H

#include "engine/state.h"

/* The least excess of customers over servers in a part of the members, and how many have it. */
typedef struct Least {
    int64_t excess, ties;
} Least;

typedef struct Chooser {
    size_t (*pick)(struct Chooser *chooser); /* NULL for todos */
    size_t count;
    Stream uniform;
    double *thresholds; /* {...}: cumulative probabilities */
    size_t turn;        /* rodizio */
    Least *tree;        /* menor_fila: a tournament whose leaves start at `leaves` */
    size_t leaves;
} Chooser;

typedef struct Membership {
    Chooser *chooser;
    size_t option;
} Membership;

/* Enough for every selector but menor_fila, which must then be given its stations. */
void selector_init(Chooser *chooser, SimdLevel simd, Arena *arena, const Run *run,
                   const Target *selector);
void selector_watch_members(Engine *engine, Chooser *chooser, const Target *selector);
/* After a change at a member of some menor_fila. */
void selector_update(const Station *station);

static inline size_t uniform_index(Stream *uniform, size_t count) {
    /* A double below 1 times a count rounds to less than the count. */
    return (size_t)(int64_t)(stream_next(uniform).real * (double)(int64_t)count);
}

#endif
