/* The streams behind algsim_draw: one per site of the program and owner. */
#ifndef RANDOM_DRAWS_H
#define RANDOM_DRAWS_H

#include "random/stream.h"

/* Straight to the unit exponentials of a site that drew lately, for the commonest draw of all. */
typedef struct DrawShortcut {
    uint64_t owner;
    int site_after; /* the site + 1, so that a zeroed shortcut matches none */
    Stream *variates;
} __attribute__((aligned(16))) DrawShortcut;
enum { DRAW_SHORTCUTS = 16 };

typedef struct Draws {
    /* Whose expression is running: 0 for the program and its processes, else a number that the
     * engine gives each source and centre, the same in every scenario. */
    uint64_t owner;
    /* Set, instead of a failure, when a traco runs out while `trace_may_end`; the draw gives 0. */
    bool trace_may_end, trace_ended;
    struct DrawTable *table;
    DrawShortcut shortcuts[DRAW_SHORTCUTS];
} Draws;

/* Starts every stream afresh from this key; a zeroed Draws will do. Cheap when few were used. */
void draws_restart(Draws *draws, StreamKey key);
void draws_free(Draws *draws);

#endif
