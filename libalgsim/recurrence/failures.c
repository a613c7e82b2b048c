#include "recurrence/queue.h"

/* As recorder_add_server_time, through any slices. */
static void add_span(Queue *queue, const ClassAtQueue *visits, Sum sum, Ticks from, Ticks to) {
    Accumulator *accumulator = &queue->attempt->accumulator;
    if (sum != SUM_COUNT)
        accumulator_add_level(accumulator, visits->recorder.row, sum, from, to, 1);
    accumulator_add_level(accumulator, visits->recorder.row, SUM_QUEUE_AREA, from, to, -1);
}

static void move_limit(Queue *queue, Ticks now) {
    Failures *failures = queue->failures;
    if (now > queue->slice.last) queue_move_to_slice(queue, now);
    failures->limit = ticks_min(failures->failure, queue->slice.end);
}

static void come_up(Queue *queue, Ticks now) {
    Failures *failures = queue->failures;
    failures->up_since = now;
    failures->failure = ticks_min(now + stream_next(&failures->uptimes).integer, TICKS_FAR);
}

/* Returns when the next failure has been repaired. */
static Ticks repair(Queue *queue) {
    Failures *failures = queue->failures;
    Attempt *attempt = queue->attempt;
    Ticks repaired =
        ticks_min(failures->failure + stream_next(&failures->repairs).integer, TICKS_FAR - 1);
    accumulator_add_level(&attempt->accumulator, queue->centre->row, SUM_REPAIR_TIME,
                          failures->failure, repaired, 1);
    come_up(queue, repaired);
    return repaired;
}

/* Whether the server fails before `time`. The event engine settles a tie, and follows a stay past
 * the window only through so many failures. */
static bool fails_before(const Queue *queue, Ticks time) {
    Attempt *attempt = queue->attempt;
    if (time == queue->failures->failure || (uint64_t)time >= (uint64_t)TICKS_FAR - 1 ||
        (double)(time - attempt_close(attempt)) * attempt->shift_rate > FEWEST_STEPS_FOLLOWED)
        attempt->needs_restart = true;
    return queue->failures->failure < time && !attempt->needs_restart;
}

void failures_open(Queue *queue) {
    Attempt *attempt = queue->attempt;
    const Centre *centre = queue->centre;
    Failures *failures = queue->failures = NEW(attempt->arena, Failures);
    attempt_open_property(attempt, &failures->uptimes, centre, ALGSIM_PROPERTY_UPTIME);
    attempt_open_property(attempt, &failures->repairs, centre, ALGSIM_PROPERTY_REPAIR);
    /* Repairs are added ahead, so the window must have its end. */
    attempt->needs_restart |= attempt_close(attempt) == TICKS_FAR;
    come_up(queue, 0);
    move_limit(queue, 0);
}

Ticks failures_skip(Queue *queue, Ticks time) {
    while (fails_before(queue, time)) time = ticks_max(time, repair(queue));
    return time;
}

Ticks failures_serve(Queue *queue, ClassAtQueue *visits, Ticks start, Ticks work) {
    Accumulator *accumulator = &queue->attempt->accumulator;
    while (fails_before(queue, ticks_plus(start, work))) {
        Ticks failure = queue->failures->failure;
        add_span(queue, visits, SUM_BUSY_TIME, start, failure);
        accumulator_add(accumulator, window_slice(&accumulator->window, failure, 0),
                        visits->recorder.row, SUM_PREEMPTIONS, 1);
        work -= failure - start;
        start = repair(queue);
    }
    if (queue->attempt->needs_restart) return start;
    add_span(queue, visits, SUM_BUSY_TIME, start, start + work);
    move_limit(queue, start + work);
    return start + work;
}

/* Time on a server under repair is neither blocked nor in the queue. */
void failures_block(Queue *queue, ClassAtQueue *visits, Ticks from, Ticks to) {
    while (fails_before(queue, to)) {
        Ticks failure = queue->failures->failure;
        add_span(queue, visits, SUM_BLOCKED_TIME, from, failure);
        from = ticks_min(repair(queue), to);
        add_span(queue, visits, SUM_COUNT, failure, from);
    }
    if (queue->attempt->needs_restart) return;
    add_span(queue, visits, SUM_BLOCKED_TIME, from, to);
    move_limit(queue, to);
}

void failures_finish(Queue *queue) {
    while (queue->failures->failure < attempt_close(queue->attempt)) repair(queue);
}
