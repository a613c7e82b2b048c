/* Choosing among the options of a route. Each selector is one row of the table in selector.c. */
#ifndef ENGINE_SELECTOR_H
#define ENGINE_SELECTOR_H

#include "engine/engine.h"
#include "engine/next_hop.h"

struct CentreState;

/* The least excess of customers over servers in a part of the members, and how many have it. */
typedef struct Least {
    int64_t excess, ties;
} Least;

typedef struct SelectorState {
    NextHop next_hop;
    const struct Picker *picker;
    Destination own, *options, *ahead;
    size_t count;
    LIST(struct SelectorState *) inner; /* those among its options that it draws ahead from */
    Stream uniform;
    double *thresholds; /* {...}: cumulative probabilities */
    size_t turn;        /* rodizio */
    Least *tree;        /* menor_fila: a tournament whose leaves start at `leaves` */
    size_t leaves;
} SelectorState;

typedef struct Membership {
    SelectorState *state;
    size_t option;
} Membership;

/* One for each of the model's selectors. A menor_fila must then be given its centres. */
SelectorState *selectors_open(SimdLevel simd, Arena *arena, const Run *run);
/* For a selector that has none among its options. */
void selector_init(SelectorState *state, SimdLevel simd, Arena *arena, const Run *run,
                   const Target *selector);
/* The target's own way if it picks, and otherwise `spare`, fixed on it. A NULL target is nowhere.
 */
NextHop *selector_next_hop(SelectorState *selectors, const Target *target, NextHop *spare);
/* Goes on through any selectors that have yet to pick. */
Destination selector_follow(const Model *model, SelectorState *selectors, Destination destination);
void selector_watch_members(Engine *engine, SelectorState *state, const Target *selector);
/* After a change at a member of some menor_fila. */
void selector_update(const struct CentreState *centre);

/* Whether it is a selector that picks without reading the network. */
bool selector_is_blind(const Target *target);
/* Whether it is a selector that takes one of its options. */
static inline bool selector_picks(const Target *target) {
    return target->kind == TARGET_SELECTOR && target->selector != ALGSIM_SELECTOR_ALL;
}

static inline size_t uniform_index(double uniform, size_t count) {
    /* A double below 1 times a count rounds to less than the count. */
    return (size_t)(int64_t)(uniform * (double)(int64_t)count);
}

#endif
