/* Customers come from the trace. Shifts, semaphores, channels and processes are compared with their
 * last recorded state after each event, so the engine has no code for them. */
#include "replay/recording.h"

#include "engine/customer.h"
#include "engine/operations/operations.h"
#include "engine/passive_queue.h"
#include "engine/process/messages.h"
#include "engine/process/process.h"
#include "engine/source.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_BYTES = 3000000, MOST_EVENTS = 50000 };

typedef struct BoxLevel {
    int64_t level, count;
} BoxLevel;

/* All of one type, so that two can be compared as bytes. */
typedef struct ProcessState {
    int64_t box, activity, place, customer, class_id, line, generation;
} ProcessState;

typedef struct Recorded {
    Boxes *boxes;
    Recording result;
    MemoryFile text;
    size_t size, events;
    bool is_dated;        /* the event under way has its T */
    int64_t customers;    /* the highest number recorded */
    const Source *source; /* whose arrival is under way, or NULL */
    BoxLevel levels[MOST_BOXES];
    ProcessState processes[RECORDING_MOST_PROCESSES];
} Recorded;

static void put_record(Recorded *recorded, const Engine *engine, char letter, const int64_t *fields,
                       size_t count) {
    FILE *stream = recorded->text.stream;
    recorded->result.is_cut |= recorded->size >= MOST_BYTES;
    if (recorded->result.is_cut) return;
    int size = 0;
    if (!recorded->is_dated)
        size += fprintf(stream, ",\n[\"T\",%.12g]", engine_time(engine, engine->now));
    recorded->is_dated = true;
    size += fprintf(stream, ",[\"%c\"", letter);
    for (size_t i = 0; i < count; i++) size += fprintf(stream, ",%lld", (long long)fields[i]);
    size += fprintf(stream, "]");
    recorded->size += (size_t)size;
}
#define PUT(recorded, engine, letter, ...)                                                         \
    put_record(recorded, engine, letter, (const int64_t[]){__VA_ARGS__},                           \
               sizeof((const int64_t[]){__VA_ARGS__}) / sizeof(int64_t))

static void note_customer(Recorded *recorded, int64_t number) {
    if (number > recorded->customers) recorded->customers = number;
}

static void record_unserved(void *recorded, const Engine *engine, int64_t customer) {
    PUT(recorded, engine, 'X', customer);
}

static void record_event(void *state, const Engine *engine, const TraceEvent *event,
                         size_t visitor) {
    static const char letters[] = {
        [TRACE_START] = 'S',    [TRACE_END] = 'E',        [TRACE_LOSS] = 'L',
        [TRACE_ABANDON] = 'G',  [TRACE_PREEMPTION] = 'I', [TRACE_BLOCK] = 'B',
        [TRACE_UNBLOCK] = 'U',  [TRACE_FAILURE] = 'F',    [TRACE_REPAIR] = 'R',
        [TRACE_JOCKEYING] = 'G'};
    Recorded *recorded = state;
    int64_t box = (int64_t)recorded->boxes->of_centre[event->centre];
    if (event->kind == TRACE_ARRIVAL) {
        const Customer *customer = event->visitor;
        int64_t from = customer->role == ROLE_VISITOR || customer->role == ROLE_HOLDER
                           ? (int64_t)boxes_of_process(recorded->boxes, customer->process->type)
                           : -1;
        note_customer(recorded, event->customer);
        PUT(recorded, engine, 'A', box, (int64_t)visitor, event->customer, (int64_t)event->class_id,
            from);
    } else if (event->kind < COUNT_OF(letters) && letters[event->kind]) {
        PUT(recorded, engine, letters[event->kind], box, (int64_t)visitor, event->server);
    }
    if (engine->trips_are_visits && (event->kind == TRACE_LOSS || event->kind == TRACE_ABANDON))
        record_unserved(recorded, engine, event->customer);
}

static size_t passive_index(const Engine *engine, const PassiveState *queue) {
    return (size_t)(queue - engine->passive_queues);
}

static void record_levels(Recorded *recorded, const Engine *engine) {
    const Boxes *boxes = recorded->boxes;
    BoxLevel now[MOST_BOXES] = {0};
    for (size_t i = 0; i < boxes->list.count; i++) {
        const Box *box = &boxes->list.items[i];
        if (box->kind == BOX_TEAM)
            now[i].level = operations_servers_in_use(
                &engine->teams[engine->model->passive_queues.items[box->index].team -
                               engine->model->teams.items]);
        if (box->kind != BOX_CENTRE) continue;
        const CentreState *centre = &engine->centres[box->index];
        now[i].level = centre->allowed == INFINITE_SERVERS ? -1
                       : centre->operations                ? operations_idle_servers(centre)
                                                           : centre->allowed;
        if (centre->spec->use == ALGSIM_USE_ACTORS) now[i].level = (int64_t)centre->duty.level;
        if (now[i].level > ALGSIM_MAX_SERVERS) now[i].level = -1;
    }
    for (size_t i = 0; i < engine->model->passive_queues.count && i < RECORDING_MOST_PASSIVE_QUEUES;
         i++)
        now[boxes->of_passive_queue[i]].count += (int64_t)engine->passive_queues[i].arrivals.count;
    for (size_t i = 0; i < engine->model->semaphore_count && i < RECORDING_MOST_PASSIVE_QUEUES;
         i++) {
        const Semaphore *semaphore = &engine->processes->semaphores[i];
        size_t box = boxes->of_passive_queue[passive_index(engine, semaphore->queue)];
        if (boxes->list.items[box].kind == BOX_SEMAPHORE) now[box].level = semaphore->value;
    }
    for (size_t i = 0; i < boxes->list.count; i++) {
        if (now[i].level != recorded->levels[i].level || now[i].count != recorded->levels[i].count)
            PUT(recorded, engine, 'V', (int64_t)i, now[i].level, now[i].count);
        recorded->levels[i] = now[i];
    }
}

/* The numbers are those of page/history.js. */
static int64_t shown_activity(const Process *process) {
    switch (process->activity) {
    case ACTIVITY_ENDED: return 0;
    case ACTIVITY_HOLDING: return 2;
    case ACTIVITY_JOINING:
    case ACTIVITY_JOINING_FIRST: return 3;
    case ACTIVITY_AT_CENTRE:
    case ACTIVITY_SIGNALLING:
    case ACTIVITY_IN_MAILBOX: return 4;
    case ACTIVITY_ACQUIRING: return 5;
    case ACTIVITY_SENDING: return 6;
    case ACTIVITY_RECEIVING: return 7;
    case ACTIVITY_AWAITING: return 8;
    case ACTIVITY_ON_CONDITION: return 9;
    default: return 1;
    }
}

static int64_t place_of(const Boxes *boxes, const Engine *engine, const Process *process) {
    const PassiveState *queue;
    switch (process->activity) {
    case ACTIVITY_AT_CENTRE:
    case ACTIVITY_ON_CONDITION:
    case ACTIVITY_SIGNALLING: return (int64_t)boxes->of_centre[process->value];
    case ACTIVITY_IN_MAILBOX: {
        const Customer *message = process->object;
        return (int64_t)boxes->of_centre[centre_index(engine, message->visits->centre)];
    }
    case ACTIVITY_ACQUIRING: queue = ((const Semaphore *)process->object)->queue; break;
    case ACTIVITY_SENDING:
    case ACTIVITY_RECEIVING: queue = ((const Channel *)process->object)->queue; break;
    default: return -1;
    }
    return (int64_t)boxes->of_passive_queue[passive_index(engine, queue)];
}

static void put_process(Recorded *recorded, const Engine *engine, size_t index, ProcessState now) {
    PUT(recorded, engine, 'P', now.box, (int64_t)index + 1, now.activity, now.place, now.customer,
        now.class_id, now.line);
}

static void record_processes(Recorded *recorded, const Engine *engine) {
    size_t count = engine->processes ? engine->processes->all.count : 0;
    recorded->result.lacks_processes |= count > RECORDING_MOST_PROCESSES;
    for (size_t i = 0; i < count && i < RECORDING_MOST_PROCESSES; i++) {
        const Process *process = engine->processes->all.items[i];
        ProcessState *before = &recorded->processes[i];
        if (before->activity && before->generation != process->generation) {
            before->activity = 0;
            put_process(recorded, engine, i, *before);
        }
        if (process->activity == ACTIVITY_ENDED) continue;
        Customer *customer = process_customer(process);
        ProcessState now = {before->activity
                                ? before->box
                                : (int64_t)boxes_of_process(recorded->boxes, process->type),
                            shown_activity(process),
                            place_of(recorded->boxes, engine, process),
                            customer ? (int64_t)*customer_number(engine, customer) : 0,
                            customer ? (int64_t)customer_class(customer) : -1,
                            process->line,
                            process->generation};
        note_customer(recorded, now.customer);
        if (memcmp(&now, before, sizeof now) != 0) put_process(recorded, engine, i, now);
        *before = now;
    }
}

/* A route may send a newcomer straight out, which leaves nothing in the trace. */
static void record_entries(Recorded *recorded, const Engine *engine) {
    const Source *source = recorded->source;
    while (source && recorded->customers < engine->customer_serial && !recorded->result.is_cut) {
        recorded->customers++;
        PUT(recorded, engine, 'N',
            (int64_t)recorded->boxes->of_source[source - engine->model->sources.items],
            recorded->customers, (int64_t)source->first_class);
    }
    recorded->customers = engine->customer_serial;

    EventKey next = engine->events.first;
    bool is_listed = next.time != TICKS_NEVER && event_kind(next) == EVENT_ARRIVAL &&
                     !process_ready_goes_first(engine, next);
    const SourceState *arriving = engine->lone_arrival < next.time ? engine->sources
                                  : is_listed ? events_owner(&engine->events, next)
                                              : NULL;
    recorded->source = arriving ? arriving->spec : NULL;
}

static bool between_events(void *state, const Engine *engine) {
    Recorded *recorded = state;
    record_levels(recorded, engine);
    record_processes(recorded, engine);
    record_entries(recorded, engine);
    recorded->is_dated = false;
    if (engine->phase == PHASE_FOLLOWING) recorded->result.window_end = engine->sample->last_clock;
    recorded->result.is_cut |= recorded->events++ == MOST_EVENTS;
    return !recorded->result.is_cut;
}

static void begin(void *state) {
    Recorded *recorded = state;
    if (recorded->text.stream) free(memory_file_close(&recorded->text));
    *recorded = (Recorded){.boxes = recorded->boxes, .result.window_end = NAN, .is_dated = true};
    fputs("[\"T\",0]", memory_file_open(&recorded->text));
}

Recording recording_make(const Replay *replay, Boxes *boxes) {
    Recorded recorded = {.boxes = boxes};
    char *failure = replay_run(
        replay, &(View){begin, record_event, between_events, record_unserved}, &recorded);
    recorded.result.failure = failure;
    recorded.result.records = memory_file_close(&recorded.text);
    return recorded.result;
}
