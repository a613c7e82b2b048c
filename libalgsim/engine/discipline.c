#include "engine/discipline.h"

#include "engine/ranking.h"
#include "engine/selector.h"

/* FIFO, RR and LIFO keep a list. */

static void append(Engine *engine, Line *line, Customer *customer) {
    (void)engine;
    link_append(&line->list, &customer->link);
}

static void prepend(Engine *engine, Line *line, Customer *customer) {
    (void)engine;
    link_prepend(&line->list, &customer->link);
}

static Customer *take_head(Engine *engine, Line *line) {
    (void)engine;
    return link_pop(&line->list);
}

static void unlink_customer(Line *line, Customer *customer) {
    (void)line;
    link_remove(&customer->link);
}

/* ALEATORIA keeps a bag. */

static void add_to_bag(Engine *engine, Line *line, Customer *customer) {
    customer->node.position = (uint32_t)line->bag.count;
    ARENA_PUSH(&engine->arena, line->bag, customer);
}

static void remove_from_bag(Line *line, Customer *customer) {
    Customer *last = line->bag.items[--line->bag.count];
    last->node.position = customer->node.position;
    line->bag.items[last->node.position] = last;
}

static Customer *take_any(Engine *engine, Line *line) {
    Station *station = line->bag.items[0]->lane->station;
    if (UNLIKELY(!station->lottery.sampler))
        stream_open_variate(engine->simd, &station->lottery, &engine->arena,
                            run_stream_key(engine->run, station->centre->declaration,
                                           station->centre->member, USE_DISCIPLINE, 0),
                            VARIATE_UNIFORM);
    Customer *chosen =
        line->bag.items[uniform_index(stream_next(&station->lottery).real, line->bag.count)];
    remove_from_bag(line, chosen);
    return chosen;
}

/* The others sort by a rank, and then by arrival; one who was displaced goes before its equals. */

static void add_ranked(Engine *engine, Line *line, Customer *customer) {
    int64_t rank = customer->lane->station->discipline->rank(customer);
    if (customer->begun)
        ranking_add_ahead(engine, &line->ranked, customer, rank);
    else
        ranking_add(engine, &line->ranked, customer, rank, TIE_OLDER);
}

static void remove_ranked(Line *line, Customer *customer) {
    ranking_remove(&line->ranked, customer);
}

static Customer *take_lowest(Engine *engine, Line *line) {
    (void)engine;
    Customer *first = ranking_oldest(&line->ranked);
    remove_ranked(line, first);
    return first;
}

static int64_t by_remaining_work(const Customer *customer) { return customer->remaining; }

static int64_t by_priority(const Customer *customer) {
    /* A double's bits rise with its size. */
    int64_t size = (AlgSimWord){.real = customer->priority}.integer & INT64_MAX;
    return customer->priority > 0 ? -size : size;
}

#define RANKED(by) FEATURE_ORDERED | (by), add_ranked, take_lowest, remove_ranked

const Discipline disciplines[ALGSIM_DISCIPLINE_COUNT] = {
    [ALGSIM_DISCIPLINE_FIFO] = {0, append, take_head, unlink_customer, NULL, 0},
    [ALGSIM_DISCIPLINE_ROUND_ROBIN] = {FEATURE_SLICED, append, take_head, unlink_customer, NULL, 0},
    [ALGSIM_DISCIPLINE_LIFO] = {FEATURE_ORDERED, prepend, take_head, unlink_customer, NULL, 0},
    [ALGSIM_DISCIPLINE_RANDOM] = {FEATURE_ORDERED, add_to_bag, take_any, remove_from_bag, NULL, 0},
    [ALGSIM_DISCIPLINE_SJF] = {RANKED(FEATURE_SIZED), by_remaining_work, 0},
    [ALGSIM_DISCIPLINE_SRPT] = {RANKED(FEATURE_SIZED | FEATURE_PREEMPTS), by_remaining_work, 1},
    [ALGSIM_DISCIPLINE_PRIORITY] = {RANKED(0), by_priority, 0},
    [ALGSIM_DISCIPLINE_PREEMPTIVE] = {RANKED(FEATURE_PREEMPTS), by_priority, 0},
    /* Nobody waits in a line: see sharing.c. */
    [ALGSIM_DISCIPLINE_PS] = {.features = FEATURE_SHARED | FEATURE_SIZED},
};
