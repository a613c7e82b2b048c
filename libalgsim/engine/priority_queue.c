/* A run is a ring of customers of one rank, and its first stands for it in the heap. */
#include "engine/priority_queue.h"

#define NOT_IN_HEAP UINT32_MAX

static void start_run(Engine *engine, PriorityQueue *queue, Customer *customer, int64_t rank,
                      bool goes_ahead) {
    link_init(&customer->link);
    heap_push(&queue->heap, &engine->arena,
              (HeapEntry){rank, priority_queue_next_order(engine, goes_ahead), &customer->node});
}

/* Only a rank's latest run may grow, and a rank always maps to the same place here. */
static inline struct RecentRun *recent_run(Engine *engine, PriorityQueue *queue, Customer *customer,
                                           int64_t rank) {
    customer->recent =
        (uint8_t)(((uint64_t)rank ^ (uint64_t)rank >> 32) * UINT64_C(0x9e3779b97f4a7c15) >>
                  (64 - PRIORITY_QUEUE_RECENT_BITS));
    if (UNLIKELY(!queue->recent))
        queue->recent =
            NEW_ARRAY(&engine->arena, struct RecentRun, 1 << PRIORITY_QUEUE_RECENT_BITS);
    return &queue->recent[customer->recent];
}

void priority_queue_add(Engine *engine, PriorityQueue *queue, Customer *customer, int64_t rank,
                        Tie tie) {
    struct RecentRun *recent = recent_run(engine, queue, customer, rank);
    if (recent->rank == rank && recent->last) {
        link_prepend(&recent->last->link, &customer->link);
        customer->node.position = NOT_IN_HEAP;
    } else {
        start_run(engine, queue, customer, rank, tie == TIE_NEWER);
    }
    *recent = (struct RecentRun){rank, customer};
}

void priority_queue_add_ahead(Engine *engine, PriorityQueue *queue, Customer *customer,
                              int64_t rank) {
    recent_run(engine, queue, customer, rank);
    start_run(engine, queue, customer, rank, true);
}

void priority_queue_remove(PriorityQueue *queue, Customer *customer) {
    uint32_t position = customer->node.position;
    Customer *next = (Customer *)customer->link.next;
    struct RecentRun *recent = &queue->recent[customer->recent];
    if (next == customer) {
        recent->last = recent->last == customer ? NULL : recent->last;
        heap_remove(&queue->heap, position);
        return;
    }
    recent->last = recent->last == customer ? (Customer *)customer->link.previous : recent->last;
    link_remove(&customer->link);
    if (position == NOT_IN_HEAP) return;
    next->node.position = position;
    queue->heap.items[position].node = &next->node;
}

static void push_by_size(Engine *engine, PriorityQueue *queue, Customer *customer,
                         bool goes_ahead) {
    heap_push(&queue->heap, &engine->arena,
              (HeapEntry){customer->remaining, priority_queue_next_order(engine, goes_ahead),
                          &customer->node});
}

/* A full list goes to the heap first, from its last, so that it never holds anybody out of turn. */
void priority_queue_add_to_heap(Engine *engine, PriorityQueue *queue, Customer *customer) {
    if (queue->front_count == PRIORITY_QUEUE_MOST_IN_FRONT) {
        Customer *listed[PRIORITY_QUEUE_MOST_IN_FRONT];
        for (size_t i = COUNT_OF(listed); i--;) listed[i] = priority_queue_take_by_size(queue);
        for (size_t i = 0; i < COUNT_OF(listed); i++) push_by_size(engine, queue, listed[i], true);
    }
    push_by_size(engine, queue, customer, customer->begun);
}

void priority_queue_remove_by_size(PriorityQueue *queue, Customer *customer) {
    Customer *previous = NULL, *at = queue->front;
    for (; at && at != customer; at = (Customer *)at->link.next) previous = at;
    if (!at) {
        heap_remove(&queue->heap, customer->node.position);
    } else if (!previous) {
        priority_queue_take_by_size(queue);
    } else {
        previous->link.next = customer->link.next;
        queue->front_count--;
    }
}

Customer *priority_queue_last(const PriorityQueue *queue) {
    const HeapEntry *items = queue->heap.items, *last = &items[queue->heap.count - 1];
    for (const HeapEntry *leaf = items + queue->heap.count / 2; leaf < items + queue->heap.count;
         leaf++)
        if (leaf->key > last->key || (leaf->key == last->key && leaf->order > last->order))
            last = leaf;
    return (Customer *)CONTAINER_OF(last->node, Customer, node)->link.previous;
}
