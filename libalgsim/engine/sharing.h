/* Processor sharing, on the clock of virtual_clock.h. */
#ifndef ENGINE_SHARING_H
#define ENGINE_SHARING_H

#include "engine/state.h"
#include "replication/virtual_clock.h"

typedef struct Sharing {
    EventList finishing; /* at the readings of the clock; a customer's slot is its node.position */
    VirtualClock clock;
    EventSlot slot;
} Sharing;

static inline Ticks sharing_clock(const Engine *engine, const CentreState *centre) {
    const VirtualClock *clock = &centre->sharing->clock;
    return clock->read_at == engine->now ? clock->reading : virtual_clock_read(clock, engine->now);
}

void sharing_init(Engine *engine, CentreState *centre);
/* `reading` is that of sharing_clock. It reschedules too. */
void sharing_add(Engine *engine, CentreState *centre, Customer *customer, Ticks reading);
/* At EVENT_SHARED_END: takes out the customer who has ended. */
Customer *sharing_take_finished(Engine *engine, CentreState *centre);
/* After any change in the customers present or in the servers at work. */
void sharing_reschedule(Engine *engine, CentreState *centre);

#endif
