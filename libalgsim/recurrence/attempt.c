#include "recurrence/attempt.h"

#include <stdatomic.h>

void attempt_open_durations(const Attempt *attempt, Stream *stream, StreamKey key,
                            const Value *value) {
    if (value->kind == VALUE_EXPRESSION) {
        stream_open_expression(attempt->level, stream, attempt->arena, key, value->tree,
                               attempt->plan.scale);
        return;
    }
    Distribution constant = {ALGSIM_DISTRIBUTION_CONSTANT, &value->number, 1, NULL};
    stream_open_on(attempt->level, stream, attempt->arena, key,
                   value->kind == VALUE_NUMBER ? &constant : &value->distribution,
                   attempt->plan.scale);
}

void attempt_open_services(const Attempt *attempt, Stream *stream, const Centre *centre) {
    const Visit *visit = centre->visits.items;
    bool for_all = visit->service == centre->property[ALGSIM_PROPERTY_SERVICE];
    StreamKey key = run_stream_key(attempt->run, centre->declaration, centre->member,
                                   ALGSIM_PROPERTY_SERVICE, for_all ? 0 : 1 + visit->class_id);
    attempt_open_durations(attempt, stream, key, visit->service);
}

bool attempt_may_follow(const Attempt *attempt, double moves) {
    return moves < window_follow_limit(attempt->window_moves);
}

void attempt_show_progress(const Attempt *attempt, Ticks now) {
    if (attempt->run->progress && now <= attempt->close)
        atomic_store_explicit(attempt->run->progress, (double)now / (double)(attempt->close + 1),
                              memory_order_relaxed);
}
