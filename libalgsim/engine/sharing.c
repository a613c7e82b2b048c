#include "engine/sharing.h"

void sharing_init(Engine *engine, CentreState *centre) {
    centre->sharing = NEW(&engine->arena, Sharing);
}

void sharing_add(Engine *engine, CentreState *centre, Customer *customer) {
    HeapEntry entry = {sharing_clock(engine, centre) + customer->work, ++engine->order_serial,
                       &customer->node};
    heap_push(&centre->sharing->finishing, &engine->arena, entry);
}

Customer *sharing_take_finished(Engine *engine, CentreState *centre) {
    Sharing *sharing = centre->sharing;
    HeapEntry first = heap_remove(&sharing->finishing, 0);
    /* Set rather than advanced, so that those who tie with it end in this instant too. */
    sharing->clock.reading = first.key;
    sharing->clock.read_at = engine->now;
    sharing->slot = 0;
    return CONTAINER_OF(first.node, Customer, node);
}

void sharing_reschedule(Engine *engine, CentreState *centre) {
    Sharing *sharing = centre->sharing;
    int64_t servers = centre->allowed - centre->repair.level;
    virtual_clock_share(&sharing->clock, engine->now, sharing_clock(engine, centre),
                        centre->present, servers);
    if (!sharing->finishing.count ||
        (!servers && sharing->finishing.items->key > sharing->clock.reading)) {
        events_cancel(&engine->events, &sharing->slot);
        return;
    }
    Ticks time = virtual_clock_reaches(&sharing->clock, sharing->finishing.items->key);
    if (sharing->slot)
        events_move(&engine->events, sharing->slot, time, EVENT_SHARED_END);
    else
        sharing->slot = events_add(&engine->events, time, EVENT_SHARED_END, centre);
}
