#include "engine/discipline.h"

#include "engine/priority_queue.h"
#include "engine/selector.h"

/* FIFO, RR and LIFO keep a list. */

static void append(Engine *engine, WaitQueue *queue, Customer *customer) {
    (void)engine;
    link_append(&queue->list, &customer->link);
}

static void prepend(Engine *engine, WaitQueue *queue, Customer *customer) {
    (void)engine;
    link_prepend(&queue->list, &customer->link);
}

static Customer *take_head(Engine *engine, WaitQueue *queue) {
    (void)engine;
    return link_pop(&queue->list);
}

static void unlink_customer(WaitQueue *queue, Customer *customer) {
    (void)queue;
    link_remove(&customer->link);
}

/* ALEATORIA keeps a bag. */

static void add_to_bag(Engine *engine, WaitQueue *queue, Customer *customer) {
    customer->node.position = (uint32_t)queue->bag.count;
    ARENA_PUSH(&engine->arena, queue->bag, customer);
}

static void remove_from_bag(WaitQueue *queue, Customer *customer) {
    Customer *last = queue->bag.items[--queue->bag.count];
    last->node.position = customer->node.position;
    queue->bag.items[last->node.position] = last;
}

static Customer *take_any(Engine *engine, WaitQueue *queue) {
    CentreState *centre = queue->bag.items[0]->visits->centre;
    if (UNLIKELY(!centre->random_order.sampler))
        stream_open_variate(engine->simd, &centre->random_order, &engine->arena,
                            run_stream_key(engine->run, centre->spec->declaration,
                                           centre->spec->member, USE_DISCIPLINE, 0),
                            VARIATE_UNIFORM);
    Customer *chosen =
        queue->bag.items[uniform_index(stream_next(&centre->random_order).real, queue->bag.count)];
    remove_from_bag(queue, chosen);
    return chosen;
}

/* The others sort by a rank, and then by arrival; one who was displaced goes before its equals. */

static void add_ranked(Engine *engine, WaitQueue *queue, Customer *customer) {
    int64_t rank = discipline_rank(customer, 0);
    if (customer->begun)
        priority_queue_add_ahead(engine, &queue->ranked, customer, rank);
    else
        priority_queue_add(engine, &queue->ranked, customer, rank, TIE_OLDER);
}

static void remove_ranked(WaitQueue *queue, Customer *customer) {
    priority_queue_remove(&queue->ranked, customer);
}

static Customer *take_lowest(Engine *engine, WaitQueue *queue) {
    (void)engine;
    Customer *first = priority_queue_oldest(&queue->ranked);
    remove_ranked(queue, first);
    return first;
}

static void add_by_size(Engine *engine, WaitQueue *queue, Customer *customer) {
    priority_queue_add_by_size(engine, &queue->ranked, customer);
}

static void remove_by_size(WaitQueue *queue, Customer *customer) {
    priority_queue_remove_by_size(&queue->ranked, customer);
}

static Customer *take_smallest(Engine *engine, WaitQueue *queue) {
    (void)engine;
    return priority_queue_take_by_size(&queue->ranked);
}

#define RANKED(by) FEATURE_ORDERED | (by), add_ranked, take_lowest, remove_ranked, true
#define SIZED(by)                                                                                  \
    FEATURE_ORDERED | FEATURE_SIZED | FEATURE_BY_SIZE | (by), add_by_size, take_smallest,          \
        remove_by_size, true

const Discipline disciplines[ALGSIM_DISCIPLINE_COUNT] = {
    [ALGSIM_DISCIPLINE_FIFO] = {0, append, take_head, unlink_customer, false},
    [ALGSIM_DISCIPLINE_ROUND_ROBIN] = {FEATURE_SLICED, append, take_head, unlink_customer, false},
    [ALGSIM_DISCIPLINE_LIFO] = {FEATURE_ORDERED, prepend, take_head, unlink_customer, false},
    [ALGSIM_DISCIPLINE_RANDOM] = {FEATURE_ORDERED, add_to_bag, take_any, remove_from_bag, false},
    [ALGSIM_DISCIPLINE_SJF] = {SIZED(0)},
    [ALGSIM_DISCIPLINE_SRPT] = {SIZED(FEATURE_PREEMPTS)},
    [ALGSIM_DISCIPLINE_PRIORITY] = {RANKED(0)},
    [ALGSIM_DISCIPLINE_PREEMPTIVE] = {RANKED(FEATURE_PREEMPTS)},
    /* Nobody waits in a queue: see sharing.c. */
    [ALGSIM_DISCIPLINE_PS] = {.features = FEATURE_SHARED | FEATURE_SIZED},
};
