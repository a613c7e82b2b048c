/* The streams behind algsim_draw: one per site of the program and owner. */
#ifndef RANDOM_DRAWS_H
#define RANDOM_DRAWS_H

#include "random/stream.h"

/* Straight to the unit exponentials of a site that drew lately, for the commonest draw of all. */
typedef struct DrawShortcut {
    uint64_t owner;
    int site_after; /* the site + 1, so that a zeroed shortcut matches none */
    Stream *variates;
    /* For algsim_hold_exponential: the next variate in ticks, were the mean this again; or NAN. */
    double mean;
    int64_t ticks;
} __attribute__((aligned(16))) DrawShortcut;
enum { DRAW_SHORTCUTS = 16 };

typedef struct Draws {
    /* Whose expression is running: 0 for the program and its processes, else draws_owner of one
     * of this model's sources or centres. */
    uint64_t owner;
    const struct Model *model;
    struct DrawTable *table;
    int64_t result_member; /* of the array of resultado being worked out; else 0 */
    DrawShortcut shortcuts[DRAW_SHORTCUTS];
} Draws;

static inline uint64_t draws_owner(AlgSimName declaration, int64_t member) {
    return (uint64_t)(declaration + 1) << 32 | (uint64_t)member;
}

static inline AlgSimName draws_declaration(const Draws *draws) {
    return (AlgSimName)(draws->owner >> 32) - 1;
}

static inline DrawShortcut *draws_shortcut(Draws *draws, int site, uint64_t owner) {
    return &draws->shortcuts[(owner + (unsigned)site) % DRAW_SHORTCUTS];
}

/* Starts every stream afresh from this key; a zeroed Draws will do. Cheap when few were used. */
void draws_restart(Draws *draws, StreamKey key);
void draws_free(Draws *draws);

/* The column that a site reads, which for empirica it then draws from with draws_resample. */
const DataColumn *draws_column(AlgSim *sim, int site, AlgSimDistribution kind, const char *file,
                               const char *column, int line);
const DataColumn *draws_last_column(AlgSim *sim, int site); /* NULL if it has read none */
double draws_resample(AlgSim *sim, int site);
/* A counter that starts at 0, one for each site (or -1) and subject, whoever the owner is. */
size_t *draws_cursor(Draws *draws, int site, const void *subject);

#endif
