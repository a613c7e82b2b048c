/* Who is served next. Each discipline is one row of the table in discipline.c. */
#ifndef ENGINE_DISCIPLINE_H
#define ENGINE_DISCIPLINE_H

#include "engine/priority_queue.h"

/* The centre keeps Line.count. */
typedef struct Discipline {
    unsigned features;
    void (*add)(Engine *engine, WaitQueue *queue, Customer *customer);
    Customer *(*take)(Engine *engine, WaitQueue *queue);
    void (*remove)(WaitQueue *queue, Customer *customer);
    /* For the disciplines that sort: the lowest goes first. */
    int64_t (*rank)(const Customer *customer);
    /* For those that preempt: the rank of one in service, plus `drift` times the clock. The highest
     * is displaced by a waiting customer of a lower rank. */
    int64_t drift;
} Discipline;

extern const Discipline disciplines[ALGSIM_DISCIPLINE_COUNT];

static inline void discipline_note_start(Engine *engine, const CentreState *centre,
                                         Customer *customer) {
    WaitQueue *queue = customer->visits->queue;
    int64_t rank = centre->discipline->rank(customer) + centre->discipline->drift * engine->now;
    if (queue->has_one_server) {
        queue->running_alone = customer;
        queue->rank_alone = rank;
    } else {
        priority_queue_add(engine, &queue->running, customer, -rank, TIE_NEWER);
    }
}

static inline void discipline_note_stop(Customer *customer) {
    WaitQueue *queue = customer->visits->queue;
    if (queue->has_one_server)
        queue->running_alone = NULL;
    else
        priority_queue_remove(&queue->running, customer);
}

/* The customer in service who must give way to a waiting one of this rank, or NULL. */
static inline Customer *discipline_victim(const Engine *engine, const CentreState *centre,
                                          const WaitQueue *queue, int64_t rank) {
    if (!queue->running_alone && !queue->running.heap.count) return NULL;
    int64_t highest =
        queue->running_alone ? queue->rank_alone : -priority_queue_lowest(&queue->running);
    if (rank >= highest - centre->discipline->drift * engine->now) return NULL;
    Customer *victim =
        queue->running_alone ? queue->running_alone : priority_queue_newest(&queue->running);
    /* One who ends in this very instant frees the server anyway. */
    return victim->since + victim->remaining > engine->now ? victim : NULL;
}

#endif
