/* Customers sorted by rank. Those of one rank who come in a row share one entry of a heap, so a few
 * levels of priority cost O(1) however long the queue, and any number O(log n). */
#ifndef ENGINE_PRIORITY_QUEUE_H
#define ENGINE_PRIORITY_QUEUE_H

#include "engine/state.h"

/* Which of two customers of one rank comes out first. */
typedef enum Tie { TIE_OLDER, TIE_NEWER } Tie;

/* Behind the others of its rank; under TIE_NEWER, a priority queue must be read with
 * priority_queue_newest. */
void priority_queue_add(Engine *engine, PriorityQueue *queue, Customer *customer, int64_t rank,
                        Tie tie);
/* Before the others of its rank. */
void priority_queue_add_ahead(Engine *engine, PriorityQueue *queue, Customer *customer,
                              int64_t rank);
void priority_queue_remove(PriorityQueue *queue, Customer *customer);
/* The one that would come out last. It takes time in proportion to the ranks. */
Customer *priority_queue_last(const PriorityQueue *queue);

/* Among equal ranks: after all the orders given so far, or before them. */
static inline int64_t priority_queue_next_order(Engine *engine, bool goes_ahead) {
    int64_t serial = ++engine->order_serial;
    return (INT64_C(1) << 62) + (goes_ahead ? -serial : serial);
}

/* Of the lowest rank, in a priority queue that is not empty. */
static inline int64_t priority_queue_lowest(const PriorityQueue *queue) {
    return queue->heap.items[0].key;
}
static inline Customer *priority_queue_oldest(const PriorityQueue *queue) {
    return CONTAINER_OF(queue->heap.items[0].node, Customer, node);
}
static inline Customer *priority_queue_newest(const PriorityQueue *queue) {
    return (Customer *)priority_queue_oldest(queue)->link.previous;
}

#endif
