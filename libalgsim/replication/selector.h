/* Choosing among the options of a route. Each selector is one row of the table in selector.c. */
#ifndef REPLICATION_SELECTOR_H
#define REPLICATION_SELECTOR_H

#include "replication/clock.h"
#include "replication/next_hop.h"
#include "replication/run.h"

/* The least load in a part of the members of a menor_fila, and how many have it. */
typedef struct Least {
    int64_t load, ties;
} Least;

typedef struct SelectorState {
    NextHop next_hop;
    const struct Picker *picker;
    Destination own, *options, *ahead;
    size_t count;
    LIST(struct SelectorState *) inner; /* those among its options that it draws ahead from */
    Stream uniform;
    bool is_keyed;
    double *thresholds; /* {...}: cumulative probabilities */
    size_t turn;        /* rodizio */
    Least *tree;        /* menor_fila: a tournament whose leaves start at `leaves` */
    size_t leaves;
    int64_t *loads; /* in its place, among a few members */
} SelectorState;

typedef struct Membership {
    SelectorState *state;
    size_t option;
} Membership;
typedef LIST(Membership) Memberships;

/* One for each of the model's selectors. */
SelectorState *selectors_open(SimdLevel simd, Arena *arena, const Run *run);
/* For a selector that has none among its options. */
void selector_init(SelectorState *state, SimdLevel simd, Arena *arena, const Run *run,
                   const Target *selector);
/* For the source of the one-queue form: its picks are the classes of its filas. */
void selector_init_lines(SelectorState *state, SimdLevel simd, Arena *arena, const Run *run);
/* The target's own NextHop if it picks, and otherwise `spare`, fixed on it. A NULL target is
 * nowhere.
 */
NextHop *selector_next_hop(SelectorState *selectors, const Target *target, NextHop *spare);
/* Goes on through any selectors that have yet to pick. */
Destination selector_follow(const Model *model, SelectorState *selectors, Destination destination);

/* What menor_fila compares: the excess of customers over servers, with a member that is full or has
 * no working server behind all the others. */
static inline int64_t selector_load(int64_t present, int64_t servers, bool is_unavailable) {
    return present - servers + ((int64_t)is_unavailable << 50);
}
/* Among so few, looking at every member costs less than keeping a tree. */
enum { MOST_FLAT_MEMBERS = 16 };
/* The same for the pipeline, which then needs no order of departures either. */
enum { MOST_SCANNED_MEMBERS = 24 };

static inline size_t uniform_index(double uniform, size_t count) {
    /* A double below 1 times a count rounds to less than the count. */
    return (size_t)(int64_t)(uniform * (double)(int64_t)count);
}

/* One of those few whose load is the least, at random. */
ALWAYS_INLINE size_t selector_pick_least(SelectorState *state, const int64_t *loads, size_t count) {
    /* Four chains of comparisons, which the compiler is kept from joining into one. */
    int64_t least[4] = {loads[0], loads[count / 2], loads[count / 2], loads[count - 1]};
#pragma GCC unroll 16
    for (size_t i = 1; i + 1 < count; i++) {
        least[i % 4] = ticks_min(least[i % 4], loads[i]);
        __asm__("" : "+r"(least[i % 4]));
    }
    int64_t lowest = ticks_min(ticks_min(least[0], least[1]), ticks_min(least[2], least[3]));
    uint8_t tied[MOST_SCANNED_MEMBERS];
    size_t ties = 0;
#pragma GCC unroll 16
    for (size_t i = 0; i < count; i++) {
        tied[ties] = (uint8_t)i;
        ties += loads[i] == lowest;
    }
    return tied[uniform_index(stream_next(&state->uniform).real, ties)];
}

/* By centre, the menor_fila selectors that compare it; NULL where there is none in the model. Each
 * member must be given its load before the first pick. */
Memberships *selectors_memberships(SelectorState *selectors, Arena *arena, const Model *model);
void selectors_set_load(const Memberships *memberships, int64_t load);

/* Whether it is a selector that picks without reading the network. */
bool selector_is_blind(const Target *target);
/* Whether it is a selector that takes one of its options. */
static inline bool selector_picks(const Target *target) {
    return target->kind == TARGET_SELECTOR && target->selector != ALGSIM_SELECTOR_ALL;
}

#endif
