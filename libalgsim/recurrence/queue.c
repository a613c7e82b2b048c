#include "recurrence/queue.h"

#include "recurrence/eligibility.h"
#include "replication/states.h"

#include <math.h>
#include <stdlib.h>

/* Nobody starts while as many are busy as the shift allows, so a shift of n has the n servers that
 * are free last. The others work overtime until they are free. */
typedef struct Shifts {
    const Schedule *schedule;
    size_t current;
    Ticks start;
    Ticks *free; /* of all the servers that any shift has: first those off this one */
    size_t count, off;
} Shifts;

static size_t shift_after(const Schedule *schedule, size_t shift) {
    return (shift + 1) % schedule->count;
}

static Ticks shift_end(const Queue *queue, size_t shift, Ticks start) {
    Ticks end = start + clock_ticks(queue->attempt->scale, queue->shifts->schedule->lengths[shift]);
    return end < TICKS_FAR ? end : TICKS_NEVER;
}

static void begin_shift(Queue *queue, size_t shift, Ticks start) {
    Shifts *shifts = queue->shifts;
    shifts->current = shift;
    shifts->start = start;
    shifts->off = shifts->count - (size_t)shifts->schedule->levels[shift];
    for (size_t i = shifts->off; i < shifts->count; i++)
        shifts->free[i] = ticks_max(shifts->free[i], start);
    tournament_fill(&queue->servers, shifts->free + shifts->off, shifts->count - shifts->off);
    queue->shift_end = shift_end(queue, shift, start);
}

static void add_overtime(const Queue *queue) {
    const Shifts *shifts = queue->shifts;
    for (size_t i = 0; i < shifts->off; i++)
        accumulator_add_level(&queue->attempt->accumulator, queue->centre->row, SUM_DUTY_TIME,
                              shifts->start, ticks_min(shifts->free[i], queue->shift_end), 1);
}

static int by_time(const void *a, const void *b) {
    return (*(const Ticks *)a > *(const Ticks *)b) - (*(const Ticks *)a < *(const Ticks *)b);
}

void queue_change_shift(Queue *queue) {
    Shifts *shifts = queue->shifts;
    Attempt *attempt = queue->attempt;
    add_overtime(queue);
    for (const Contender *server = queue->servers.nodes;
         server < queue->servers.nodes + queue->servers.size; server++)
        if (server->index < shifts->count - shifts->off)
            shifts->free[shifts->off + server->index] = server->time;
    qsort(shifts->free, shifts->count, sizeof(Ticks), by_time);
    /* A service that spans a great many shifts is left to the event engine, which may not see its
     * end. */
    Ticks ahead = ticks_minus(shifts->free[shifts->count - 1], queue->shift_end);
    if ((double)ahead * attempt->shift_rate > FEWEST_STEPS_FOLLOWED) attempt->needs_restart = true;
    begin_shift(queue, shift_after(shifts->schedule, shifts->current), queue->shift_end);
    if (attempt->needs_restart) queue->shift_end = TICKS_NEVER;
}

static void open_shifts(Queue *queue, const Schedule *schedule) {
    Attempt *attempt = queue->attempt;
    size_t count = (size_t)queue->centre->servers;
    queue->shifts = NEW(attempt->arena, Shifts);
    *queue->shifts = (Shifts){
        .schedule = schedule, .free = NEW_ARRAY(attempt->arena, Ticks, count), .count = count};
    queue->servers = tournament_new(attempt->arena, count);
    begin_shift(queue, 0, 0);
    double cycle = 0;
    for (size_t i = 0; i < schedule->count; i++) cycle += schedule->lengths[i];
    attempt->shift_rate += (double)schedule->count / (cycle * attempt->scale);
}

void queue_move_to_slice(Queue *queue, Ticks time) {
    for (ClassAtQueue *visits = queue->classes;
         visits < queue->classes + queue->centre->visits.count; visits++) {
        recorder_add_server_time(&visits->recorder, queue->slice, SUM_BUSY_TIME,
                                 visits->pending.busy);
        recorder_add_server_time(&visits->recorder, queue->slice, SUM_BLOCKED_TIME,
                                 visits->pending.blocked);
        visits->pending = (PendingTime){0};
    }
    queue->slice = window_slice(&queue->attempt->accumulator.window, time, 0);
}

void queue_finish(Queue *queue) {
    Accumulator *accumulator = &queue->attempt->accumulator;
    const Centre *centre = queue->centre;
    Ticks close = accumulator->window.close;
    if (queue->only.recorder.states) states_finish(queue->only.recorder.states);
    if (queue->tells_work) queue_move_to_slice(queue, 0);
    if (queue->failures) failures_finish(queue);
    if (!queue->shifts) return;
    while (queue->shift_end < close) queue_change_shift(queue);
    add_overtime(queue);
    const Schedule *schedule = queue->shifts->schedule;
    size_t shift = 0;
    for (Ticks start = 0, end; start < close; start = end, shift = shift_after(schedule, shift)) {
        end = ticks_min(shift_end(queue, shift, start), close);
        accumulator_add_level(accumulator, centre->row, SUM_DUTY_TIME, start, end,
                              schedule->levels[shift]);
    }
}

static void open_streams(Queue *queue, AlgSimProperty property) {
    static const Value endless = {.kind = VALUE_NUMBER, .number = INFINITY};
    const Attempt *attempt = queue->attempt;
    const Centre *centre = queue->centre;
    const size_t *firsts = run_first_sharers(attempt->arena, centre, property);
    bool is_service = property == ALGSIM_PROPERTY_SERVICE;
    for (size_t i = 0; i < centre->visits.count; i++) {
        const Visit *visit = &centre->visits.items[i];
        const Value *value = visit_value(visit, property);
        ClassAtQueue *visits = &queue->classes[i], *first = &queue->classes[firsts[i]];
        Stream **stream = is_service ? &visits->services : &visits->patience;
        if (first != visits) {
            *stream = is_service ? first->services : first->patience;
            continue;
        }
        *stream = is_service ? &visits->own_services : NEW(attempt->arena, Stream);
        StreamKey key = run_stream_key(attempt->run, centre->declaration, centre->member,
                                       (int)property, run_variant(centre, visit, property));
        attempt_open_stream(attempt, *stream, key, value ? value : &endless, attempt->scale);
    }
}

static void open_classes(Queue *queue) {
    Attempt *attempt = queue->attempt;
    const Centre *centre = queue->centre;
    queue->tells_work =
        centre->discipline == ALGSIM_DISCIPLINE_PS || centre->property[ALGSIM_PROPERTY_UPTIME];
    if (queue->tells_work) queue->slice = window_slice(&attempt->accumulator.window, 0, 0);
    unsigned flags = (queue->tells_work ? RECORDER_IS_TOLD_WORK : 0) |
                     (centre->can_be_blocked ? RECORDER_HAS_WORK : 0);
    queue->classes = &queue->only;
    if (centre->visits.count > 1) {
        queue->features |= WITH_CLASSES;
        queue->classes = arena_raw(attempt->arena, centre->visits.count, sizeof(ClassAtQueue));
        queue->class_index =
            arena_raw(attempt->arena, attempt->model->classes.count, sizeof(uint32_t));
    }
    for (uint32_t i = 0; i < centre->visits.count; i++) {
        const Visit *visit = &centre->visits.items[i];
        recorder_init(&queue->classes[i].recorder, &attempt->accumulator, visit->row, centre,
                      flags);
        queue->classes[i].pending = (PendingTime){0};
        if (queue->class_index) queue->class_index[visit->class_id] = i;
        for (Fate fate = 0; fate < FATE_UNFINISHED; fate++)
            queue->classes[i].destinations[fate] =
                attempt_destination(attempt_target(&centre->edges[fate], visit->class_id), fate);
    }
    open_streams(queue, ALGSIM_PROPERTY_SERVICE);
    queue->shares_services = true;
    for (size_t i = 1; i < centre->visits.count; i++)
        queue->shares_services &= queue->classes[i].services == queue->classes->services;
    if (centre->has_patience) open_streams(queue, ALGSIM_PROPERTY_PATIENCE);
}

static void open_capacity(Queue *queue) {
    enum { LONGEST_RING = 1024 };
    const Centre *centre = queue->centre;
    Arena *arena = queue->attempt->arena;
    queue->waiting_places = (size_t)(centre->capacity - centre->servers);
    if (queue->features & (WITH_PATIENCE | WITH_SHIFTS) || queue->waiting_places > LONGEST_RING) {
        queue->features |= WITH_PLACES;
        queue->places = tournament_of_zeros(arena, (size_t)centre->capacity);
        return;
    }
    queue->features |= WITH_RING;
    while (queue->ring_mask < queue->waiting_places) queue->ring_mask = 2 * queue->ring_mask + 1;
    queue->starts = NEW_ARRAY(arena, Ticks, queue->ring_mask + 1);
}

void queue_open(Queue *queue, Attempt *attempt, const Centre *centre) {
    const Value *servers = centre->property[ALGSIM_PROPERTY_SERVERS];
    size_t index = (size_t)(centre - attempt->model->centres.items);
    *queue = (Queue){.shift_end = TICKS_NEVER, .attempt = attempt, .centre = centre};
    attempt->queues[index] = queue;
    open_classes(queue);
    if (servers && servers->kind == VALUE_SCHEDULE) {
        queue->features |= WITH_SERVERS | WITH_SHIFTS;
        open_shifts(queue, &servers->schedule);
    } else if (centre->servers == INFINITY) {
        queue->features |= WITH_INFINITE;
    } else if (centre->servers > 1) {
        queue->features |= WITH_SERVERS;
        queue->servers = tournament_of_zeros(attempt->arena, (size_t)centre->servers);
    }
    if (centre->has_patience) queue->features |= WITH_PATIENCE;
    if (centre->can_be_blocked) queue->features |= WITH_BLOCKING;
    if (centre->capacity < INFINITY) open_capacity(queue);
    attempt->shift_rate += eligibility_failure_rate(centre) / attempt->scale;
    if (eligibility_fails_alone(attempt->model, centre)) {
        queue->features |= WITH_FAILURES;
        failures_open(queue);
    }
    if (attempt->accumulator.sample->states)
        queue->only.recorder.states = states_new_merger(&attempt->accumulator, index);
}
