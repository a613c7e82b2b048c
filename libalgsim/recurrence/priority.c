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
typedef struct PriorityLevel {
    Waiter *head, *tail, *first, *last;
} PriorityLevel;

typedef struct PriorityLevels {
    PriorityLevel levels[MOST_LEVELS];
    size_t count;
    uint8_t *level_of; /* by class */
    uint64_t arrivals;
    size_t waiting;
} PriorityLevels;

static void end_list(PriorityLevel *level) {
    level->tail->transit.time = TICKS_NEVER;
    level->tail->transit.order = INT64_MAX;
}

static void make_room(PriorityLevel *level, Arena *arena, size_t more) {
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
    PriorityLevels *levels = node->state = NEW(attempt->arena, PriorityLevels);
    double priorities[MOST_LEVELS] = {0};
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
    return true;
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
    PriorityLevels *levels = node->state;
    size_t waiting = levels->waiting;
    if (level_count < 2) __builtin_unreachable();
    Waiter *heads[MOST_LEVELS]; /* in registers, where the count is a constant */
#pragma GCC unroll 3
    for (size_t i = 0; i < level_count; i++) heads[i] = levels->levels[i].head;
    while (waiting) {
        Ticks free = queue_first_free(queue, 0, features), best = TICKS_NEVER, chosen = 0;
#pragma GCC unroll 3
        for (size_t i = 0; i < level_count; i++) {
            Ticks rank = choose_below(heads[i]->transit.time, free, (Ticks)i,
                                      (Ticks)heads[i]->transit.order);
            chosen = i ? choose_below(rank, best, (Ticks)heads[i], chosen) : (Ticks)heads[i];
            best = i ? ticks_min(rank, best) : rank;
        }
        const Waiter *waiter = (const Waiter *)chosen; /* NOLINT(performance-no-int-to-ptr) */
        Ticks start = ticks_max(free, waiter->transit.time);
        if (features & WITH_SHIFTS && UNLIKELY(start >= queue->shift_end) &&
            queue->shift_end != TICKS_NEVER) {
            queue_change_shift(queue);
            continue;
        }
        if (start > until) break;
#pragma GCC unroll 3
        for (size_t i = 0; i < level_count; i++) heads[i] += heads[i] == waiter;
        waiting--;
        leave(node, waiter,
              queue_offer(queue, features & WITH_CLASSES ? waiter->visits : queue->classes, free,
                          start, waiter->deadline, true, features));
    }
#pragma GCC unroll 3
    for (size_t i = 0; i < level_count; i++) levels->levels[i].head = heads[i];
    levels->waiting = waiting;
}

ALWAYS_INLINE void dispatch_levels(Node *node, Ticks until, unsigned features) {
    size_t count = ((const PriorityLevels *)node->state)->count;
    if (count == 2)
        dispatch_with(node, until, 2, features);
    else if (count == 3)
        dispatch_with(node, until, 3, features);
    else
        dispatch_with(node, until, count, features);
}

static void dispatch(Node *node, Ticks until) {
    unsigned features = node->queue->features & ~(unsigned)(WITH_CLASSES | WITH_RING | WITH_PLACES);
    if (!features && node->queue->shares_services)
        dispatch_levels(node, until, 0);
    else if (!features)
        dispatch_levels(node, until, WITH_CLASSES);
    else if (features == WITH_SERVERS)
        dispatch_levels(node, until, WITH_SERVERS | WITH_CLASSES);
    else if (features == (WITH_SERVERS | WITH_PATIENCE))
        dispatch_levels(node, until, WITH_SERVERS | WITH_PATIENCE | WITH_CLASSES);
    else
        dispatch_levels(node, until, features | WITH_CLASSES);
}

static void give_up(Node *node, const Waiter *waiter) {
    ((PriorityLevels *)node->state)->waiting--;
    leave(node, waiter, (Stay){waiter->deadline, waiter->deadline, FATE_ABANDONED});
}

/* Otherwise one who has given up stays in its list until it is the head. */
static void remove_expired(Node *node, PriorityLevel *level, Ticks now) {
    Waiter *kept = level->head;
    for (const Waiter *waiter = level->head; waiter < level->tail; waiter++) {
        if (waiter->deadline <= now)
            give_up(node, waiter);
        else if (kept++ != waiter)
            kept[-1] = *waiter;
    }
    level->tail = kept;
    end_list(level);
}

/* The lists also hold some who have started or given up by now, so each test is a closer look. */
ALWAYS_INLINE bool has_room(Node *node, Ticks now) {
    Queue *queue = node->queue;
    PriorityLevels *levels = node->state;
    if (levels->waiting < queue->waiting_places) return true;
    dispatch(node, now);
    if (levels->waiting < queue->waiting_places) return true;
    for (size_t i = 0; queue->features & WITH_PATIENCE && i < levels->count; i++)
        remove_expired(node, &levels->levels[i], now);
    return levels->waiting < queue->waiting_places ||
           queue_first_free(queue, now, queue->features) <= now;
}

ALWAYS_INLINE void join(Node *node, const Customers *customers, unsigned features, bool sends) {
    Queue *queue = node->queue;
    PriorityLevels *levels = node->state;
    const Customers in = *customers;
    bool is_limited = features & (WITH_RING | WITH_PLACES);
    uint64_t arrivals = levels->arrivals;
    levels->arrivals += in.count;
    for (size_t i = 0; i < levels->count; i++)
        make_room(&levels->levels[i], queue->attempt->arena, in.count);
    for (size_t i = 0; i < in.count; i++) {
        Ticks now = in.time[i];
        ClassAtQueue *visits = queue_class(queue, in.class_id[i], WITH_CLASSES);
        if (is_limited && !has_room(node, now)) {
            leave(node, &(Waiter){customers_at(&in, i), 0, visits}, (Stay){now, now, FATE_LOST});
            continue;
        }
        size_t rank = levels->level_of[in.class_id[i]];
        PriorityLevel *level = &levels->levels[rank];
        Waiter *waiter = level->tail++;
        if (sends) waiter->transit = customers_at(&in, i);
        waiter->transit.time = now;
        waiter->transit.order = ++arrivals << LEVEL_BITS | rank;
        waiter->visits = visits;
        if (features & WITH_PATIENCE)
            waiter->deadline = ticks_plus(now, stream_next(visits->patience).integer);
        end_list(level);
        if (is_limited) levels->waiting++;
    }
    if (!is_limited) levels->waiting += in.count;
}

static Node *take(Node *node, Customers *customers) {
    unsigned features = node->queue->features;
    if (!(features & (WITH_RING | WITH_PLACES | WITH_PATIENCE)) && !node->nodes)
        join(node, customers, 0, false);
    else
        join(node, customers, features, node->nodes);
    dispatch(node, customers->time[customers->count - 1]);
    return NULL;
}

static Ticks catch_up(Node *node, Ticks until) {
    PriorityLevels *levels = node->state;
    dispatch(node, until);
    if (!(node->queue->features & WITH_PATIENCE)) return until;
    /* A level that is never served must give up all the same. */
    Ticks sent_until = until;
    for (PriorityLevel *level = levels->levels; level < levels->levels + levels->count; level++) {
        while (level->head != level->tail && level->head->deadline < until)
            give_up(node, level->head++);
        sent_until = ticks_min(sent_until, level->head->transit.time);
    }
    return sent_until;
}

/* For one server, where nobody gives up. */
static Presence presence(Node *node, Ticks now) {
    const PriorityLevels *levels = node->state;
    if (levels->waiting && node->queue->free <= now) dispatch(node, now);
    bool is_busy = node->queue->free > now;
    return (Presence){(int64_t)levels->waiting + is_busy,
                      is_busy ? node->queue->free : TICKS_NEVER};
}

const Method priority_method = {take, catch_up, presence};
