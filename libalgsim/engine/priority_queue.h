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
    return queue->front ? queue->front->remaining : queue->heap.items[0].key;
}
static inline Customer *priority_queue_oldest(const PriorityQueue *queue) {
    return queue->front ? queue->front : CONTAINER_OF(queue->heap.items[0].node, Customer, node);
}
static inline Customer *priority_queue_newest(const PriorityQueue *queue) {
    return (Customer *)priority_queue_oldest(queue)->link.previous;
}

/* A queue by size has its own operations, since sizes are rarely equal. The smallest come and go
 * most, and a short list serves them with fewer mispredicted branches than a heap. */

enum { PRIORITY_QUEUE_MOST_IN_FRONT = 12 };

void priority_queue_add_to_heap(Engine *engine, PriorityQueue *queue, Customer *customer);
void priority_queue_remove_by_size(PriorityQueue *queue, Customer *customer);

ALWAYS_INLINE void priority_queue_add_by_size(Engine *engine, PriorityQueue *queue,
                                              Customer *customer) {
    Ticks largest_ahead = customer->remaining - customer->begun;
    if (queue->front_count == PRIORITY_QUEUE_MOST_IN_FRONT ||
        (queue->heap.count && queue->heap.items[0].key <= largest_ahead)) {
        priority_queue_add_to_heap(engine, queue, customer);
        return;
    }
    Customer *previous = NULL, *next = queue->front;
    for (; next && next->remaining <= largest_ahead; next = (Customer *)next->link.next)
        previous = next;
    customer->link.next = (Link *)next;
    if (previous)
        previous->link.next = &customer->link;
    else
        queue->front = customer;
    queue->front_count++;
}

ALWAYS_INLINE Customer *priority_queue_take_by_size(PriorityQueue *queue) {
    Customer *first = queue->front;
    if (!first) return CONTAINER_OF(heap_remove(&queue->heap, 0).node, Customer, node);
    queue->front = (Customer *)first->link.next;
    queue->front_count--;
    return first;
}

#endif
