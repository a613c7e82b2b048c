/* The event engine's side of the accumulator: it gives each visit and trip as that ends, moves the
 * window along with the clock, and knows whom it has yet to follow. */
#ifndef ENGINE_STATISTICS_H
#define ENGINE_STATISTICS_H

#include "engine/state.h"

void statistics_init(Engine *engine);
/* Passes every edge before this time. */
void statistics_advance(Engine *engine, Ticks time);
/* For when `entries` has reached the window's `entry_edge`. */
void statistics_pass_entry_edge(Engine *engine);
void statistics_close(Engine *engine);
/* Whether some centre may yet have the arrival that ends its last gap, at this time or later. */
bool statistics_await_arrival(Engine *engine, Ticks time);
/* Once following has stopped. */
void statistics_finish(Engine *engine);

void statistics_change_state(Engine *engine, CentreState *centre);
/* For an arrival at a centre past the window. */
void statistics_note_late_arrival(Engine *engine, ClassAtCentre *visits);

/* A visit or a trip that ends now. */
typedef struct Passage {
    uint32_t batch; /* in which it began */
    Ticks arrival, start, end, work;
} Passage;
void statistics_record_with_care(Engine *engine, Recorder *recorder, Fate fate,
                                 const Passage *passage);

ALWAYS_INLINE void statistics_record(Engine *engine, Recorder *recorder, Fate fate, Passage passage,
                                     bool has_work) {
    if (UNLIKELY(passage.arrival <= engine->careful_until))
        statistics_record_with_care(
            engine, recorder, fate,
            &(Passage){passage.batch, passage.arrival, passage.start, passage.end, passage.work});
    else if (has_work)
        recorder_push_with_work(recorder, fate, passage.arrival, passage.start, engine->now,
                                passage.end, passage.work);
    else
        recorder_push(recorder, fate, passage.arrival, passage.start, engine->now);
}

#endif
