/* Who is served next. Each discipline is one row of the table in discipline.c. */
#ifndef ENGINE_DISCIPLINE_H
#define ENGINE_DISCIPLINE_H

#include "engine/priority_queue.h"

/* The centre keeps WaitQueue.count. */
typedef struct Discipline {
    unsigned features;
    void (*add)(Engine *engine, WaitQueue *queue, Customer *customer);
    Customer *(*take)(Engine *engine, WaitQueue *queue);
    void (*remove)(WaitQueue *queue, Customer *customer);
    bool rank; /* it sorts by discipline_rank */
} Discipline;

extern const Discipline disciplines[ALGSIM_DISCIPLINE_COUNT];

/* The lowest goes first. */
ALWAYS_INLINE int64_t discipline_rank(const Customer *customer, unsigned features) {
    if (features & FEATURE_BY_SIZE) return customer->remaining;
    /* A double's bits rise with its size. */
    int64_t size = (AlgSimWord){.real = customer->priority}.integer & INT64_MAX;
    return customer->priority > 0 ? -size : size;
}

/* What is added to the rank of one in service, so that it stays the same as its work is done. */
ALWAYS_INLINE Ticks discipline_drift(const Engine *engine, unsigned features) {
    return features & FEATURE_BY_SIZE ? engine->now : 0;
}

ALWAYS_INLINE bool has_one_server(const WaitQueue *queue, unsigned features) {
    return features & FEATURE_ONE_SERVER || queue->has_one_server;
}

ALWAYS_INLINE void discipline_add_running(Engine *engine, WaitQueue *queue, Customer *customer,
                                          unsigned features) {
    int64_t rank = discipline_rank(customer, features) + discipline_drift(engine, features);
    if (has_one_server(queue, features)) {
        queue->running_alone = customer;
        queue->rank_alone = rank;
    } else {
        priority_queue_add(engine, &queue->running, customer, -rank, TIE_NEWER);
    }
}

ALWAYS_INLINE void discipline_remove_running(WaitQueue *queue, Customer *customer,
                                             unsigned features) {
    if (has_one_server(queue, features))
        queue->running_alone = NULL;
    else
        priority_queue_remove(&queue->running, customer);
}

/* The customer in service who must give way to a waiting one of this rank, or NULL. */
ALWAYS_INLINE Customer *discipline_find_victim(const Engine *engine, const WaitQueue *queue,
                                               int64_t rank, unsigned features) {
    bool is_alone = has_one_server(queue, features);
    if (is_alone ? !queue->running_alone : !queue->running.heap.count) return NULL;
    int64_t highest = is_alone ? queue->rank_alone : -priority_queue_lowest(&queue->running);
    if (rank >= highest - discipline_drift(engine, features)) return NULL;
    Customer *victim = is_alone ? queue->running_alone : priority_queue_newest(&queue->running);
    /* One who ends in this very instant frees the server anyway. */
    return victim->since + victim->remaining > engine->now ? victim : NULL;
}

#endif
