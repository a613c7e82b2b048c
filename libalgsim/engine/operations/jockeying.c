#include "engine/operations/jockeying.h"

#include "engine/centre_steps.h"
#include "engine/operations/waiting.h"

/* The order of an entry is its centre's index. */
typedef struct Jockeying {
    Heap longest;  /* members with somebody who can move, by troca_de_fila less those present */
    Heap shortest; /* those that are open and have room, by those present */
} Jockeying;

void jockeying_open(Engine *engine, CentreState *centre) {
    Operations *operations = centre->operations;
    const Operations *previous = centre->spec->member > 1 ? centre[-1].operations : NULL;
    operations->jockeying =
        previous && previous->jockeying ? previous->jockeying : NEW(&engine->arena, Jockeying);
    operations->among_longest.position = operations->among_shortest.position = NOT_IN_HEAP;
    centre->features |= FEATURE_JOCKEYING;
    jockeying_update(engine, centre);
}

static inline void place(Engine *engine, Heap *heap, HeapEntry entry, bool belongs) {
    if (entry.node->position != NOT_IN_HEAP) {
        if (belongs && heap->items[entry.node->position].key == entry.key) return;
        heap_remove(heap, entry.node->position);
        entry.node->position = NOT_IN_HEAP;
    }
    if (belongs) heap_push(heap, &engine->arena, entry);
}

static bool is_uneven(const Jockeying *lines) {
    return lines->longest.count && lines->shortest.count &&
           -lines->longest.items->key >= lines->shortest.items->key;
}

void jockeying_update(Engine *engine, CentreState *centre) {
    Operations *operations = centre->operations;
    Jockeying *lines = operations->jockeying;
    int64_t present = centre_seen_present(centre), index = (int64_t)centre_index(engine, centre);
    int64_t margin = (int64_t)centre->spec->property[ALGSIM_PROPERTY_JOCKEYING]->number;
    place(engine, &lines->longest, (HeapEntry){margin - present, index, &operations->among_longest},
          !link_is_empty(&operations->by_age) &&
              !customer_of(engine, operations->by_age.previous)->begun);
    place(engine, &lines->shortest, (HeapEntry){present, index, &operations->among_shortest},
          !centre_is_full(centre) && centre->allowed > centre->repair.level);
    if (is_uneven(lines) && !engine->is_reviewing) service_review_at(engine, centre, engine->now);
}

static void change_line(Engine *engine, CentreState *from, CentreState *to) {
    Customer *customer = customer_of(engine, from->operations->by_age.previous);
    waiting_remove(engine, from, customer);
    from->present--;
    from->impatient -= customer->slot != 0;
    if (from->features & FEATURE_TRACED) customer_trace(engine, TRACE_JOCKEYING, from, customer, 0);

    /* The members of such an array have the same classes. */
    customer->visits = to->classes + (customer->visits - from->classes);
    to->present++;
    to->impatient += customer->slot != 0;
    if (to->features & FEATURE_TRACED) customer_trace(engine, TRACE_ARRIVAL, to, customer, 0);
    waiting_add(engine, to, customer);
    operations_dispatch(engine, to);
    operations_dispatch(engine, from);
    if (from->features & FEATURE_BLOCKS) routing_admit_entrants(engine, from);
}

void jockeying_balance(Engine *engine, CentreState *centre) {
    const Jockeying *lines = centre->operations->jockeying;
    while (is_uneven(lines))
        change_line(engine, &engine->centres[lines->longest.items->order],
                    &engine->centres[lines->shortest.items->order]);
}
