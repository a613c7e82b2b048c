#include "engine/sharing.h"

void sharing_init(Engine *engine, CentreState *centre) {
    centre->sharing = NEW(&engine->arena, Sharing);
    centre->sharing->finishing.arena = &engine->arena;
    events_reset(&centre->sharing->finishing);
}

Customer *sharing_take_finished(Engine *engine, CentreState *centre) {
    Sharing *sharing = centre->sharing;
    EventKey first = events_first(&sharing->finishing);
    /* Set rather than advanced, so that those who tie with it end in this instant too. */
    sharing->clock.reading = first.time;
    sharing->clock.read_at = engine->now;
    sharing->slot = 0;
    return events_take(&sharing->finishing, first);
}

ALWAYS_INLINE void reschedule(Engine *engine, CentreState *centre, Ticks reading) {
    Sharing *sharing = centre->sharing;
    int64_t servers = centre->allowed - centre->repair.level;
    virtual_clock_share(&sharing->clock, engine->now, reading, centre->present, servers);
    Ticks first = events_first(&sharing->finishing).time;
    if (first == TICKS_NEVER || (!servers && first > sharing->clock.reading)) {
        events_cancel(&engine->events, &sharing->slot);
        return;
    }
    Ticks time = virtual_clock_reaches(&sharing->clock, first);
    if (sharing->slot)
        events_move(&engine->events, sharing->slot, time, EVENT_SHARED_END);
    else
        sharing->slot = events_add(&engine->events, time, EVENT_SHARED_END, centre);
}

void sharing_reschedule(Engine *engine, CentreState *centre) {
    reschedule(engine, centre, sharing_clock(engine, centre));
}

void sharing_add(Engine *engine, CentreState *centre, Customer *customer, Ticks reading) {
    EventList *finishing = &centre->sharing->finishing;
    events_wrap_serial(finishing);
    customer->node.position = events_add(finishing, reading + customer->work, EVENT_END, customer);
    reschedule(engine, centre, reading);
}
