/* The accumulator: finished visits and trips go in, from either engine, and the sums and histograms
 * of the sample come out. A visit counts in the batch in which it arrived, and its time in the
 * batches in which that passed. */
#ifndef REPLICATION_ACCUMULATOR_H
#define REPLICATION_ACCUMULATOR_H

#include "replication/containers.h"
#include "replication/summary.h"
#include "replication/window.h"

/* How a visit or trip ended. The first three are the AlgSimOutlets. */
typedef enum Fate { FATE_SERVED, FATE_LOST, FATE_ABANDONED, FATE_UNFINISHED, FATE_COUNT } Fate;
_Static_assert((int)FATE_ABANDONED == ALGSIM_OUTLET_ABANDONED, "outlets are fates");

enum RecorderFlag {
    RECORDER_TRIPS = 1,    /* its row is end to end, and has no servers or queue */
    RECORDER_HAS_WORK = 2, /* visits have Visits.end and Visits.work */
    /* Service comes in pieces or is shared, so visits do not tell when the servers worked: the
     * engine does, with recorder_add_server_time. */
    RECORDER_IS_TOLD_WORK = 4,
    RECORDER_WAITS_ONLY = 8 /* its row has no responses or gaps */
};

/* Visits that wait to be added as a block: a column for each field, Recorder.stride apart. */
typedef struct VisitBuffer {
    Ticks *next, *end;
    size_t earliest_batch; /* for recorder_add */
} VisitBuffer;

/* Takes the visits of one row of the sample. */
typedef struct Recorder {
    size_t stride;
    VisitBuffer buffers[FATE_COUNT];
    struct Accumulator *accumulator;
    size_t row;
    size_t batch;      /* of the latest block, where the next most likely is too */
    bool is_unordered; /* some block was not in order of arrival */
    unsigned flags;
    Ticks target;               /* meta_de_espera, or -1 */
    int64_t count, arrivals;    /* the visits added; those of the window */
    Ticks last_arrival;         /* in the window */
    size_t total_row;           /* its centre's, or its own */
    Ticks *first_arrivals;      /* by batch; TICKS_NEVER for none */
    struct StateMerger *states; /* where the states come from the visits, as states.h says */
    size_t trip_row;            /* where meta_de_resposta counts its visits; else SIZE_MAX */
} Recorder;

typedef struct Accumulator {
    Window window;
    const Model *model;
    Sample *sample;
    Arena *arena;
    SimdLevel level;
    const SummaryPasses *passes;
    double unit; /* of time, per tick */
    Ticks response_target;
    Recorder **recorders; /* by row; NULL for a total of several */
    Recorder *trips;      /* by class; unused where the model's trips are its visits */

    /* Of what has been added so far. */
    int64_t arrivals, completions; /* at centres, within the window */
    int64_t trips_ended;           /* of those that began before the window closed */
    int64_t trips_outlasting;      /* those of them that ended after it closed */
    Ticks last_departure;          /* of those that began before the window closed */
    bool is_out_of_range;          /* some time was past TICKS_FAR, so the sample is invalid */
    size_t gap_centre, gap_class;  /* gaps.c: the first that may still await an arrival */
} Accumulator;

/* Plans the window too. */
void accumulator_init(Accumulator *accumulator, AlgSim *sim, const Run *run, Sample *sample,
                      Arena *arena, SimdLevel level);
/* `centre` gives the target, and may be NULL. */
void recorder_init(Recorder *recorder, Accumulator *accumulator, size_t row, const Centre *centre,
                   unsigned flags);

/* Adds and uses up a block of visits, whose times the window must have been cut up to.
 * `earliest_batch` is 0 unless some arrived in the very instant of a cut by count, and after it;
 * then none came before it. */
void recorder_add(Recorder *recorder, Fate fate, Visits *visits, size_t earliest_batch);
/* Adds the visits that wait in a buffer, and makes it ready for more. */
void recorder_empty_buffer(Recorder *recorder, Fate fate);
void recorder_flush(Recorder *recorder);

/* Returns the visit's place, in the first column. */
ALWAYS_INLINE Ticks *recorder_push(Recorder *recorder, Fate fate, Ticks arrival, Ticks start,
                                   Ticks departure) {
    VisitBuffer *buffer = &recorder->buffers[fate];
    if (UNLIKELY(buffer->next == buffer->end)) recorder_empty_buffer(recorder, fate);
    size_t stride = recorder->stride;
    Ticks *visit = buffer->next++;
    visit[0] = arrival;
    visit[stride] = start;
    visit[2 * stride] = departure;
    return visit;
}

/* Fetches the places of the next visit to be served. */
ALWAYS_INLINE void recorder_prefetch(const Recorder *recorder) {
    uintptr_t next = (uintptr_t)recorder->buffers[FATE_SERVED].next; /* which may be NULL */
#pragma GCC unroll 3
    for (size_t i = 0; i < 3; i++)
        __builtin_prefetch((const void *)(next + i * recorder->stride * sizeof(Ticks)),
                           1); /* NOLINT(performance-no-int-to-ptr) */
}

/* With RECORDER_HAS_WORK. */
ALWAYS_INLINE void recorder_push_with_work(Recorder *recorder, Fate fate, Ticks arrival,
                                           Ticks start, Ticks departure, Ticks end, Ticks work) {
    size_t stride = recorder->stride;
    Ticks *visit = recorder_push(recorder, fate, arrival, start, departure);
    visit[3 * stride] = end;
    visit[4 * stride] = work;
}

/* The sample of a slice's period, which it must have, and the slice's batch there. */
static inline Sample *accumulator_period(Accumulator *accumulator, Slice slice, Batch **batch) {
    Sample *sample = accumulator->sample;
    if (UNLIKELY(slice.period > sample->period_count)) sample_reach_periods(sample, slice.period);
    Sample *period = &sample->periods.items[slice.period - 1];
    *batch = period->batches;
    if (period->batch_limit > 1)
        *batch += (slice.batch - 1) * period->batch_limit / sample->batch_limit;
    return period;
}

/* For what no visit tells. Does nothing outside the window. */
static inline void accumulator_add(Accumulator *accumulator, Slice slice, size_t row, Sum sum,
                                   double amount) {
    if (!window_measures(&accumulator->window, slice.batch)) return;
    accumulator->sample->batches[slice.batch - 1].rows[row].sum[sum] += amount;
    if (!slice.period) return;
    Batch *batch;
    accumulator_period(accumulator, slice, &batch);
    batch->rows[row].sum[sum] += amount;
}
/* A count that held from one instant to another, such as the servers on duty. */
void accumulator_add_level(Accumulator *accumulator, size_t row, Sum sum, Ticks from, Ticks to,
                           double level);
/* With RECORDER_IS_TOLD_WORK: ticks that customers spent at the servers, as SUM_BUSY_TIME,
 * SUM_BLOCKED_TIME or, for any other reason, SUM_COUNT. */
void recorder_add_server_time(Recorder *recorder, Slice slice, Sum sum, double ticks);

void accumulator_flush(Accumulator *accumulator);
/* Once the window has closed and every visit that began by then has been given. */
void accumulator_finish(Accumulator *accumulator);

#endif
