/* Sources: when customers come, and what each brings into the network. The common case is in
 * source_steps.h. */
#ifndef ENGINE_SOURCE_H
#define ENGINE_SOURCE_H

#include "engine/selector.h"
#include "engine/state.h"
#include "replication/periods.h"

typedef struct SourceState {
    ValueSampler gap; /* intervalo, pausa, or the intervals of a constant taxa */
    Ticks end;
    int64_t left;
    bool is_simple; /* one at a time, of one class, with nothing to evaluate */
    bool pauses_on_entry;
    bool is_lone;     /* see Engine.lone_arrival */
    bool is_computed; /* its intervalo is a function */
    bool is_general;  /* it has batches, rows of a trace, or a taxa that follows the variables */
    NextHop *next_hop, own_hop;
    const Source *spec;
    Owner owner;
    Periods *periods;
    struct FollowedRate *followed; /* or NULL */
    struct Rows *rows;             /* or NULL */
    ValueSampler batch, priority, *attributes;
    SelectorState lines;
    int64_t gapless; /* arrivals in a row at this time: */
    Ticks gapless_at;
} SourceState;

/* Schedules the source's first arrival, or each pause of a population. */
void source_start(Engine *engine, SourceState *source, const Source *spec);
/* A member of a population has left the network. */
void source_pause(Engine *engine, SourceState *source, const Customer *member);

void source_arrive_general(Engine *engine, SourceState *source);
/* Its taxa may have changed, and is worked out again before any arrival. */
void source_reconsider(Engine *engine, SourceState *source);
#define NO_ROW SIZE_MAX
/* The row, from 0, of the arrival being made, or NO_ROW for a source that has none. The source then
 * reads the column's file, and ends with the column. */
size_t source_read_row(Engine *engine, SourceState *source, const DataColumn *data);
bool source_reads(const SourceState *source, const DataColumn *data);
void source_describe_customer(Engine *engine, SourceState *source, Customer *customer);
/* The arrival after `time`, where sampler_ready_ticks gave no gap above 0. TICKS_NEVER for none. */
Ticks source_next_time(Engine *engine, SourceState *source, Ticks time, Ticks gap);

#endif
