/* What menor_fila sees of a centre. */
#ifndef ENGINE_SELECTOR_H
#define ENGINE_SELECTOR_H

#include "engine/state.h"

static inline int64_t selector_load_of(const CentreState *centre) {
    int64_t present = centre_seen_present(centre);
    bool is_unavailable = present >= centre->capacity || centre->allowed <= centre->repair.level;
    return selector_load(present, centre->allowed, is_unavailable);
}

/* After a change at a member of some menor_fila. */
static inline void selector_update(const CentreState *centre) {
    selectors_set_load(&centre->memberships, selector_load_of(centre));
}

#endif
