/* Processor sharing. Everybody present advances at one rate, so the centre keeps a clock that runs
 * at that rate, and a customer ends when that clock has advanced by its work. */
#ifndef ENGINE_SHARING_H
#define ENGINE_SHARING_H

#include "engine/state.h"

typedef struct Sharing {
    Heap finishing; /* by the reading of the clock at which each ends */
    Ticks clock, read_at;
    double rate;
    EventSlot slot;
} Sharing;

/* Exact where nothing is shared, even beyond the 53 bits of a double. */
static inline Ticks sharing_scaled(Ticks ticks, double factor) {
    return factor == 1 ? ticks : clock_ticks(factor, (double)ticks);
}

/* The work that a customer always present would have received by now. */
static inline Ticks sharing_clock(Engine *engine, CentreState *centre) {
    Sharing *sharing = centre->sharing;
    if (sharing->read_at != engine->now) {
        sharing->clock += sharing_scaled(engine->now - sharing->read_at, sharing->rate);
        sharing->read_at = engine->now;
    }
    return sharing->clock;
}

void sharing_init(Engine *engine, CentreState *centre);
void sharing_add(Engine *engine, CentreState *centre, Customer *customer);
/* At EVENT_SHARED_END: takes out the customer who has ended. */
Customer *sharing_take_finished(Engine *engine, CentreState *centre);
/* After any change in the customers present or in the servers at work. */
void sharing_reschedule(Engine *engine, CentreState *centre);

#endif
