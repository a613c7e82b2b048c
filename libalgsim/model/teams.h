/* What the engine, the theory and the report ask about teams and operated centres. */
#ifndef MODEL_TEAMS_H
#define MODEL_TEAMS_H

#include "model/model.h"

#include <string.h>

/* Any of these makes a centre operated. */
#define OPERATED_PROPERTIES                                                                        \
    (PROPERTY_BIT(ALGSIM_PROPERTY_BATCH_LIMIT) | PROPERTY_BIT(ALGSIM_PROPERTY_ASSEMBLY) |          \
     PROPERTY_BIT(ALGSIM_PROPERTY_SETUP) | PROPERTY_BIT(ALGSIM_PROPERTY_JOCKEYING) |               \
     PROPERTY_BIT(ALGSIM_PROPERTY_WEAR) | PROPERTY_BIT(ALGSIM_PROPERTY_WIDTH))

static inline bool indices_equal(const Indices *a, const Indices *b) {
    return a->count == b->count &&
           (!a->count || !memcmp(a->items, b->items, a->count * sizeof *a->items));
}

#endif
