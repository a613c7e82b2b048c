/* A run is a ring of customers of one rank, and its first stands for it in the heap. */
#include "engine/ranking.h"

/* Orders count up from here for the tail of a rank, and down for its head. */
#define MIDDLE_ORDER (INT64_C(1) << 62)
#define NOT_IN_HEAP UINT32_MAX

static void start_run(Engine *engine, Ranking *ranking, Customer *customer, int64_t rank,
                      int64_t direction) {
    link_init(&customer->link);
    heap_push(
        &ranking->heap, &engine->arena,
        (HeapEntry){rank, MIDDLE_ORDER + direction * ++engine->order_serial, &customer->node});
}

/* Only a rank's latest run may grow, and a rank always maps to the same place here. */
static inline struct RecentRun *recent_run(Engine *engine, Ranking *ranking, Customer *customer,
                                           int64_t rank) {
    customer->recent =
        (uint8_t)(((uint64_t)rank ^ (uint64_t)rank >> 32) * UINT64_C(0x9e3779b97f4a7c15) >>
                  (64 - RANKING_RECENT_BITS));
    if (UNLIKELY(!ranking->recent))
        ranking->recent = NEW_ARRAY(&engine->arena, struct RecentRun, 1 << RANKING_RECENT_BITS);
    return &ranking->recent[customer->recent];
}

void ranking_add(Engine *engine, Ranking *ranking, Customer *customer, int64_t rank, Tie tie) {
    struct RecentRun *recent = recent_run(engine, ranking, customer, rank);
    if (recent->rank == rank && recent->last) {
        link_prepend(&recent->last->link, &customer->link);
        customer->node.position = NOT_IN_HEAP;
    } else {
        start_run(engine, ranking, customer, rank, tie == TIE_OLDER ? 1 : -1);
    }
    *recent = (struct RecentRun){rank, customer};
}

void ranking_add_ahead(Engine *engine, Ranking *ranking, Customer *customer, int64_t rank) {
    recent_run(engine, ranking, customer, rank);
    start_run(engine, ranking, customer, rank, -1);
}

void ranking_remove(Ranking *ranking, Customer *customer) {
    uint32_t position = customer->node.position;
    Customer *next = (Customer *)customer->link.next;
    struct RecentRun *recent = &ranking->recent[customer->recent];
    if (next == customer) {
        recent->last = recent->last == customer ? NULL : recent->last;
        heap_remove(&ranking->heap, position);
        return;
    }
    recent->last = recent->last == customer ? (Customer *)customer->link.previous : recent->last;
    link_remove(&customer->link);
    if (position == NOT_IN_HEAP) return;
    next->node.position = position;
    ranking->heap.items[position].node = &next->node;
}
