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
    sharing->clock = first.key;
    sharing->read_at = engine->now;
    sharing->slot = 0;
    return CONTAINER_OF(first.node, Customer, node);
}

void sharing_reschedule(Engine *engine, CentreState *centre) {
    Sharing *sharing = centre->sharing;
    sharing_clock(engine, centre);
    int64_t servers = centre->allowed - centre->repair.level;
    double sharers = (double)(centre->present > servers ? centre->present : servers);
    sharing->rate = servers ? (double)servers / sharers : 0;
    Ticks work = sharing->finishing.count ? sharing->finishing.items[0].key - sharing->clock : 0;
    if (!sharing->finishing.count || (work > 0 && !servers)) {
        events_cancel(&engine->events, &sharing->slot);
        return;
    }
    Ticks time = engine->now + (work > 0 ? sharing_scaled(work, sharers / (double)servers) : 0);
    if (sharing->slot)
        events_move(&engine->events, sharing->slot, time, EVENT_SHARED_END);
    else
        sharing->slot = events_add(&engine->events, time, EVENT_SHARED_END, centre);
}
