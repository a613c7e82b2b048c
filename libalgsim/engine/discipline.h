/* Who is served next. Each discipline is one row of the table in discipline.c. */
#ifndef ENGINE_DISCIPLINE_H
#define ENGINE_DISCIPLINE_H

#include "engine/ranking.h"

/* The station keeps Line.count. */
typedef struct Discipline {
    unsigned features;
    void (*add)(Engine *engine, Line *line, Customer *customer);
    Customer *(*take)(Engine *engine, Line *line);
    void (*remove)(Line *line, Customer *customer);
    /* For the disciplines that sort: the lowest goes first. */
    int64_t (*rank)(const Customer *customer);
    /* For those that preempt: the rank of one in service, plus `drift` times the clock. The highest
     * is displaced by a waiting customer of a lower rank. */
    int64_t drift;
} Discipline;

extern const Discipline disciplines[ALGSIM_DISCIPLINE_COUNT];

static inline void discipline_note_start(Engine *engine, const Station *station,
                                         Customer *customer) {
    Line *line = customer->lane->line;
    int64_t rank = station->discipline->rank(customer) + station->discipline->drift * engine->now;
    if (line->has_one_server) {
        line->running_alone = customer;
        line->rank_alone = rank;
    } else {
        ranking_add(engine, &line->running, customer, -rank, TIE_NEWER);
    }
}

static inline void discipline_note_stop(Customer *customer) {
    Line *line = customer->lane->line;
    if (line->has_one_server)
        line->running_alone = NULL;
    else
        ranking_remove(&line->running, customer);
}

/* The customer in service who must give way to a waiting one of this rank, or NULL. */
static inline Customer *discipline_victim(const Engine *engine, const Station *station,
                                          const Line *line, int64_t rank) {
    if (!line->running_alone && !line->running.heap.count) return NULL;
    int64_t highest = line->running_alone ? line->rank_alone : -ranking_lowest(&line->running);
    if (rank >= highest - station->discipline->drift * engine->now) return NULL;
    Customer *victim = line->running_alone ? line->running_alone : ranking_newest(&line->running);
    /* One who ends in this very instant frees the server anyway. */
    return victim->since + victim->remaining > engine->now ? victim : NULL;
}

#endif
