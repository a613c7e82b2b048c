/* Comparing the teams of two centres, or the centres of two teams. */
#ifndef MODEL_TEAMS_H
#define MODEL_TEAMS_H

#include "model/model.h"

#include <string.h>

static inline bool indices_equal(const Indices *a, const Indices *b) {
    return a->count == b->count &&
           (!a->count || !memcmp(a->items, b->items, a->count * sizeof *a->items));
}

#endif
