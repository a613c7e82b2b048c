/* PRIORIDADE in the pipeline, and several filas. Each level of priority is a FIFO list, and a
 * server that is free is offered to the best head that has arrived by then. */
#include "recurrence/eligibility.h"
#include "recurrence/node.h"

enum { MOST_LEVELS = 32, LEVEL_BITS = 5 };

typedef struct Waiter {
    Transit transit; /* its order is a serial number of arrival, above its level */
    Ticks deadline;
    ClassAtQueue *visits;
} Waiter;

/* The waiters from `head` up to `tail`, where one stands who never arrives. */
typedef struct Level {
    Waiter *head, *tail, *first, *last;
} Level;

typedef struct Levels {
    Level levels[MOST_LEVELS];
    size_t count;
    uint8_t *level_of; /* by class */
    uint64_t arrivals;
    size_t waiting;
} Levels;

static void end_list(Level *level) {
    level->tail->transit.time = TICKS_NEVER;
    level->tail->transit.order = UINT64_MAX;
}

static void make_room(Level *level, Arena *arena, size_t more) {
    size_t count = (size_t)(level->tail - level->head), room = (size_t)(level->last - level->first);
    if (more <= (size_t)(level->last - level->tail)) return;
    if (room < 2 * count + more) {
        room = 2 * (count + more);
        level->first = arena_raw(arena, room + 1, sizeof(Waiter));
        level->last = level->first + room;
    }
    if (count) memmove(level->first, level->head, count * sizeof(Waiter));
    level->head = level->first;
    level->tail = level->first + count;
    end_list(level);
}

bool priority_open(Node *node) {
    Attempt *attempt = node->queue->attempt;
    const Centre *centre = node->queue->centre;
    Levels *levels = node->state = NEW(attempt->arena, Levels);
    double priorities[MOST_LEVELS];
    LIST_EACH (visit, centre->visits) {
        double priority = eligibility_priority(attempt->model, visit->class_id);
        size_t i = 0;
        while (i < levels->count && priorities[i] != priority) i++;
        if (i == MOST_LEVELS) return false;
        if (i == levels->count) priorities[levels->count++] = priority;
    }
    levels->level_of = NEW_ARRAY(attempt->arena, uint8_t, attempt->model->classes.count);
    LIST_EACH (visit, centre->visits)
        for (size_t i = 0; i < levels->count; i++)
            if (priorities[i] > eligibility_priority(attempt->model, visit->class_id))
                levels->level_of[visit->class_id]++;
    for (size_t i = 0; i < levels->count; i++)
        make_room(&levels->levels[i], attempt->arena, PASS_STEP);
    /* Who holds a place is then not known in time. */
    return !(node->queue->features & WITH_PLACES);
}

ALWAYS_INLINE void leave(Node *node, const Waiter *waiter, Stay stay) {
    recorder_push(&waiter->visits->recorder, stay.fate, waiter->transit.time, stay.start,
                  stay.departure);
    if (!node->nodes) return;
    uint64_t origin = node->order >> ORDER_SERIAL_BITS << ORDER_SERIAL_BITS;
    node_send(node, waiter->visits, waiter->transit, stay,
              stay.fate == FATE_ABANDONED ? origin + (waiter->transit.order >> LEVEL_BITS)
                                          : node->order++);
}

/* Starts those who start by `until`. One who arrives in the instant that a server is freed comes
 * after that, so of those who find a server free, the first to arrive takes it. */
ALWAYS_INLINE void dispatch_with(Node *node, Ticks until, size_t level_count, unsigned features) {
    Queue *queue = node->queue;
    Levels *levels = node->state;
    size_t waiting = levels->waiting;
    while (waiting) {
        Ticks free = queue_first_free(queue, 0, features);
        uint64_t best = UINT64_MAX;
        for (size_t i = 0; i < level_count; i++) {
            const Transit *head = &levels->levels[i].head->transit;
            uint64_t rank = (uint64_t)choose_below(head->time, free, (Ticks)i, (Ticks)head->order);
            best = rank < best ? rank : best;
        }
        Level *level = &levels->levels[best % MOST_LEVELS];
        const Waiter *waiter = level->head;
        Ticks start = ticks_max(free, waiter->transit.time);
        if (features & WITH_SHIFTS && UNLIKELY(start >= queue->shift_end) &&
            queue->shift_end != TICKS_NEVER) {
            queue_change_shift(queue);
            continue;
        }
        if (start > until) break;
        level->head++;
        waiting--;
        leave(node, waiter,
              queue_offer(queue, waiter->visits, free, start, waiter->deadline, true,
                          features | WITH_CLASSES));
    }
    levels->waiting = waiting;
}

static void dispatch(Node *node, Ticks until) {
    unsigned features = node->queue->features & ~(unsigned)(WITH_CLASSES | WITH_RING);
    size_t count = ((const Levels *)node->state)->count;
    if (!features && count == 2)
        dispatch_with(node, until, 2, 0);
    else if (!features)
        dispatch_with(node, until, count, 0);
    else if (features == WITH_SERVERS)
        dispatch_with(node, until, count, WITH_SERVERS);
    else
        dispatch_with(node, until, count, features);
}

static bool has_room(Node *node, Ticks now) {
    dispatch(node, now);
    return ((const Levels *)node->state)->waiting < node->queue->waiting_places ||
           queue_first_free(node->queue, now, node->queue->features) <= now;
}

static Node *take(Node *node, Customers *customers) {
    Queue *queue = node->queue;
    Levels *levels = node->state;
    const Customers in = *customers;
    unsigned features = queue->features;
    bool sends = node->nodes;
    for (size_t i = 0; i < levels->count; i++)
        make_room(&levels->levels[i], queue->attempt->arena, in.count);
    for (size_t i = 0; i < in.count; i++) {
        Ticks now = in.time[i];
        ClassAtQueue *visits = queue_class(queue, in.class_id[i], WITH_CLASSES);
        if (features & WITH_RING && !has_room(node, now)) {
            leave(node, &(Waiter){customers_at(&in, i), 0, visits}, (Stay){now, now, FATE_LOST});
            continue;
        }
        size_t rank = levels->level_of[in.class_id[i]];
        Level *level = &levels->levels[rank];
        Waiter *waiter = level->tail++;
        if (sends) waiter->transit = customers_at(&in, i);
        waiter->transit.time = now;
        waiter->transit.order = ++levels->arrivals << LEVEL_BITS | rank;
        waiter->visits = visits;
        if (features & WITH_PATIENCE)
            waiter->deadline = ticks_plus(now, stream_next(visits->patience).integer);
        end_list(level);
        levels->waiting++;
    }
    dispatch(node, in.time[in.count - 1]);
    return NULL;
}

static Ticks catch_up(Node *node, Ticks until) {
    Levels *levels = node->state;
    dispatch(node, until);
    if (!(node->queue->features & WITH_PATIENCE)) return until;
    /* A level that is never served must give up all the same. */
    Ticks sent_until = until;
    for (Level *level = levels->levels; level < levels->levels + levels->count; level++) {
        for (; level->head != level->tail && level->head->deadline < until;
             level->head++, levels->waiting--)
            leave(node, level->head,
                  (Stay){level->head->deadline, level->head->deadline, FATE_ABANDONED});
        sent_until = ticks_min(sent_until, level->head->transit.time);
    }
    return sent_until;
}

const Method priority_method = {take, catch_up};
