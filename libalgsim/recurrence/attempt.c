#include "recurrence/attempt.h"

#include <stdatomic.h>

void attempt_open_stream(const Attempt *attempt, Stream *stream, StreamKey key, const Value *value,
                         double scale) {
    enum { FEW_CENTRES = 16 };
    Distribution constant = {ALGSIM_DISTRIBUTION_CONSTANT, &value->number, .count = 1};
    if (value->kind == VALUE_EXPRESSION)
        stream_open_expression(attempt->level, stream, attempt->arena, key, value->tree, scale);
    else
        stream_open_on(attempt->level, stream, attempt->arena, key,
                       value->kind == VALUE_NUMBER ? &constant : &value->distribution, scale);
    if (attempt->model->centres.count <= FEW_CENTRES) stream_widen(stream);
}

void attempt_open_property(const Attempt *attempt, Stream *stream, const Centre *centre,
                           AlgSimProperty property) {
    StreamKey key =
        run_stream_key(attempt->run, centre->declaration, centre->member, (int)property, 0);
    attempt_open_stream(attempt, stream, key, centre->property[property], attempt->scale);
}

void attempt_open_pauses(const Attempt *attempt, Stream *stream, const Source *population) {
    static const Value none = {.kind = VALUE_NUMBER};
    const Value *pause = population->property[ALGSIM_PROPERTY_PAUSE];
    attempt_open_stream(
        attempt, stream,
        run_stream_key(attempt->run, population->declaration, 0, ALGSIM_PROPERTY_PAUSE, 0),
        pause ? pause : &none, attempt->scale);
}

void attempt_check_following(Attempt *attempt, double moves, Ticks until) {
    const Accumulator *accumulator = &attempt->accumulator;
    double shifts = (double)(until - attempt_close(attempt)) * attempt->shift_rate;
    if (attempt_close(attempt) == TICKS_FAR) return;
    if (moves >= window_follow_limit((double)(accumulator->arrivals + accumulator->completions)) ||
        2 * shifts >= FEWEST_STEPS_FOLLOWED)
        attempt->needs_restart = true;
}

void attempt_note_departures(Attempt *attempt, Ticks now) {
    if (now <= attempt->next_gone_at) return;
    attempt->gone = attempt->next_gone;
    attempt->next_gone = attempt->accumulator.trips_ended;
    attempt->next_gone_at = attempt->accumulator.last_departure;
}

void attempt_check_present(Attempt *attempt, int64_t entered) {
    attempt->needs_restart |= entered - attempt->gone > attempt->run->max_present;
}

void attempt_show_progress(const Attempt *attempt, Ticks now) {
    Ticks close = attempt_close(attempt);
    if (attempt->run->progress && now <= close)
        atomic_store_explicit(attempt->run->progress, (double)now / (double)(close + 1),
                              memory_order_relaxed);
}
