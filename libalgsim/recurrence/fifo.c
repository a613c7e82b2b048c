/* FIFO centres in the pipeline: the step of queue.h, over a block of customers. */
#include "recurrence/arrivals.h"
#include "recurrence/node.h"

/* A centre that serves everybody draws its services first, and then needs only its servers. */

static void draw_services(Queue *queue, const uint32_t *class_ids, size_t count, Ticks *services) {
    if (queue->shares_services) {
        stream_read(queue->classes->services, (AlgSimWord *)services, count);
        return;
    }
    for (size_t i = 0; i < count; i++)
        services[i] = stream_next(queue_class(queue, class_ids[i], WITH_CLASSES)->services).integer;
}

enum { MOST_SCALAR_SERVERS = 4 };

static bool has_few_servers(const Queue *queue) {
    return (queue->features & ~(unsigned)WITH_CLASSES) == WITH_SERVERS &&
           queue->centre->servers <= MOST_SORTED_SERVERS;
}

/* When they are free, rising; but serve_few keeps the latest to start first. */
static Ticks *few_servers(Node *node) {
    if (node->state) return node->state;
    Ticks *free = arena_raw(node->queue->attempt->arena, MOST_SORTED_SERVERS, sizeof(Ticks));
    int count = (int)node->queue->centre->servers;
    for (int s = 0; s < (count > MOST_SCALAR_SERVERS ? MOST_SORTED_SERVERS : count); s++)
        free[s] = s < count ? 0 : TICKS_FAR;
    return node->state = free;
}

/* The width is a constant, so the free times stay in registers. */
ALWAYS_INLINE void serve_few(Ticks *servers, size_t width, const Ticks *arrivals, Ticks *starts,
                             Ticks *departures, size_t count) {
    Ticks free[MOST_SCALAR_SERVERS];
#pragma GCC unroll 4
    for (size_t s = 0; s < width; s++) free[s] = servers[s];
    for (size_t i = 0; i < count; i++) {
        Ticks latest = free[0], arrival = arrivals[i];
        /* Both starts are worked out before the choice, which shortens the chain of customers. */
        Ticks start =
            choose_below(latest, free[1], ticks_max(latest, arrival), ticks_max(free[1], arrival));
        departures[i] = free[0] = ticks_plus(start, starts[i]);
        starts[i] = start;
#pragma GCC unroll 4
        for (size_t s = 1; s < width; s++) {
            Ticks later = ticks_max(free[s], latest);
            free[s] = s + 1 < width ? ticks_min(free[s + 1], later) : later;
        }
    }
#pragma GCC unroll 4
    for (size_t s = 0; s < width; s++) servers[s] = free[s];
}

/* Turns services into starts. */
static void serve_all(Node *node, const Ticks *arrivals, Ticks *starts, Ticks *departures,
                      size_t count) {
    Queue *queue = node->queue;
    if (queue_keeps_order(queue)) {
        queue->attempt->passes->serve_alone(queue->free, arrivals, starts, departures, count);
        queue->free = departures[count - 1];
    } else if (queue->features & WITH_INFINITE) {
        for (size_t i = 0; i < count; i++) {
            departures[i] = ticks_plus(arrivals[i], starts[i]);
            starts[i] = arrivals[i];
        }
    } else if (queue->centre->servers == 2) {
        serve_few(few_servers(node), 2, arrivals, starts, departures, count);
    } else if (queue->centre->servers == 3) {
        serve_few(few_servers(node), 3, arrivals, starts, departures, count);
    } else if (queue->centre->servers == 4) {
        serve_few(few_servers(node), 4, arrivals, starts, departures, count);
    } else {
        queue->attempt->passes->serve_sorted(few_servers(node), (size_t)queue->centre->servers,
                                             arrivals, starts, departures, count);
    }
}

static void record_all(Queue *queue, const Customers *customers, size_t count, const Ticks *starts,
                       const Ticks *departures) {
    if (!(queue->features & WITH_CLASSES)) {
        /* Those who came after the window count for nothing more. */
        count = times_until(customers->time, count, attempt_close(queue->attempt));
        recorder_add(&queue->only.recorder, FATE_SERVED,
                     &(Visits){customers->time, starts, departures, .count = count}, 0);
        return;
    }
    const Customers in = *customers;
    for (size_t i = 0; i < count; i++)
        recorder_push(&queue_class(queue, in.class_id[i], WITH_CLASSES)->recorder, FATE_SERVED,
                      in.time[i], starts[i], departures[i]);
}

/* Where several servers send straight on to one centre, each keeps its customer until it is taken
 * again. The first to be taken is the first to be free, so they let them go in order. */
typedef struct Kept {
    Ticks entry, waited;
    uint32_t class_id;
    bool is_there;
} Kept;

typedef struct Keepers {
    Kept *kept;      /* by server */
    int64_t *orders; /* likewise */
} Keepers;

bool fifo_send_straight_on(Node *node, const Node *next) {
    enum { MOST_KEEPERS = 2 * BLOCK }; /* catch_up looks at them all */
    Queue *queue = node->queue;
    Arena *arena = queue->attempt->arena;
    unsigned features = queue->features & ~(unsigned)WITH_CLASSES;
    bool is_exit = !next->queue && !next->outputs.count;
    if (!features || (is_exit && (features == WITH_INFINITE || has_few_servers(queue))))
        return true;
    if (features != WITH_SERVERS || queue->centre->servers > MOST_KEEPERS || queue->centre->blocks)
        return false;
    while (queue->servers.unused) tournament_enlarge(&queue->servers, arena);
    Keepers *keepers = node->state = NEW(arena, Keepers);
    *keepers = (Keepers){NEW_ARRAY(arena, Kept, queue->servers.size),
                         NEW_ARRAY(arena, int64_t, queue->servers.size)};
    node->keeps_customers = true;
    return true;
}

/* Turns services into starts, and the customers into those let go, whose times go in `times`. */
static size_t serve_and_keep(Node *node, const Customers in, Ticks *starts, Ticks *departures,
                             Ticks *times, uint32_t *classes) {
    const Keepers keepers = *(Keepers *)node->state;
    Contender *nodes = node->queue->servers.nodes, first = nodes[0];
    size_t count = 0, size = node->queue->servers.size;
    int64_t order = (int64_t)node->order;
    for (size_t i = 0; i < in.count; i++) {
        Ticks start = ticks_max(first.time, in.time[i]), free = first.time;
        Kept old = keepers.kept[first.index];
        uint64_t old_order = (uint64_t)keepers.orders[first.index];
        keepers.kept[first.index] =
            (Kept){in.entry[i], ticks_plus(in.waited[i], ticks_minus(start, in.time[i])),
                   in.class_id[i], true};
        keepers.orders[first.index] = order++;
        departures[i] = first.time = ticks_plus(start, starts[i]);
        starts[i] = start;
        first = tournament_replay(nodes, size, first, keepers.orders);
        if (UNLIKELY(!old.is_there)) continue;
        times[count] = free;
        in.entry[count] = old.entry;
        in.waited[count] = old.waited;
        in.order[count] = old_order;
        classes[count++] = old.class_id;
    }
    nodes[0] = first;
    node->order = (uint64_t)order;
    return count;
}

static Node *take_and_keep(Node *node, Customers *customers) {
    _Alignas(CACHE_LINE) Ticks starts[BLOCK_ROOM], departures[BLOCK_ROOM], times[BLOCK];
    uint32_t classes[BLOCK];
    const Customers in = *customers;
    draw_services(node->queue, in.class_id, in.count, starts);
    size_t count = serve_and_keep(node, in, starts, departures, times, classes);
    record_all(node->queue, customers, in.count, starts, departures);
    memcpy(customers->time, times, count * sizeof *times);
    memcpy(customers->class_id, classes, count * sizeof *classes);
    customers->count = count;
    return count ? node->direct : NULL;
}

static void let_go_before(const Node *node, Ticks until) {
    const Keepers *keepers = node->state;
    const Tournament *servers = &node->queue->servers;
    for (const Contender *server = servers->nodes; server < servers->nodes + servers->size;
         server++) {
        Kept *kept = &keepers->kept[server->index];
        if (server->time >= until || !kept->is_there) continue;
        kept->is_there = false;
        inbox_add(&node->direct->inbox, node->queue->attempt->arena,
                  (Transit){server->time, (uint64_t)keepers->orders[server->index], kept->entry,
                            kept->waited, kept->class_id});
    }
}

static Node *take_all(Node *node, Customers *customers) {
    Queue *queue = node->queue;
    size_t count = customers->count;
    _Alignas(CACHE_LINE) Ticks starts[BLOCK_ROOM];
    Ticks *departures = customers->spare;
    draw_services(queue, customers->class_id, count, starts);
    serve_all(node, customers->time, starts, departures, count);
    record_all(queue, customers, count, starts, departures);
    if (node->direct) {
        queue->attempt->passes->add_waits(customers->waited, customers->time, starts, count);
        customers->spare = customers->time;
        customers->time = departures;
        for (size_t i = 0; node->direct->needs_order && i < count; i++)
            customers->order[i] = node->order++;
        return node->direct;
    }
    for (size_t i = 0; node->nodes && i < count; i++)
        node_send(node, queue_class(queue, customers->class_id[i], queue->features),
                  customers_at(customers, i), (Stay){starts[i], departures[i], FATE_SERVED},
                  node->order++);
    return NULL;
}

ALWAYS_INLINE void take_each(Node *node, const Customers *customers, unsigned features) {
    Queue *queue = node->queue;
    const Customers in = *customers;
    bool sends = node->nodes;
    for (size_t i = 0; i < in.count; i++) {
        ClassAtQueue *visits = queue_class(queue, in.class_id[i], features);
        Ticks now = in.time[i];
        Stay stay = queue_step(queue, visits, now, features);
        queue_record(visits, now, stay, stay.departure, features);
        if (sends) node_send(node, visits, customers_at(&in, i), stay, node->order++);
    }
}

/* The usual kinds of centre have their own copies of the step, with one class and with several. */
#define USUAL_FEATURES(X)                                                                          \
    X(WITH_SERVERS)                                                                                \
    X(WITH_RING)                                                                                   \
    X(WITH_SERVERS | WITH_RING)                                                                    \
    X(WITH_FAILURES)                                                                               \
    X(WITH_PATIENCE)                                                                               \
    X(WITH_SERVERS | WITH_PATIENCE)                                                                \
    X(WITH_SERVERS | WITH_SHIFTS)                                                                  \
    X(WITH_SERVERS | WITH_SHIFTS | WITH_PATIENCE)

static __attribute__((noinline)) void take_one_by_one(Node *node, const Customers *customers) {
    switch (node->queue->features) {
#define AS_CASES(features)                                                                         \
    case features: take_each(node, customers, features); break;                                    \
    case (features) | WITH_CLASSES: take_each(node, customers, (features) | WITH_CLASSES); break;
        USUAL_FEATURES(AS_CASES)
    default: take_each(node, customers, node->queue->features);
    }
}

/* In a line, nobody overtakes before the last centre. So a customer can cross it all before the
 * next one enters, and knows when each centre will have room for it. */

ALWAYS_INLINE Stay cross_one(const Node *node, Transit *transit, unsigned features) {
    Queue *queue = node->queue;
    ClassAtQueue *visits = queue_class(queue, transit->class_id, features);
    Ticks now = transit->time;
    Stay stay = queue_step(queue, visits, now, features);
    Ticks departure = stay.departure;
    if (features & WITH_BLOCKING && LIKELY(stay.fate == FATE_SERVED)) {
        Queue *next = node->next_in_line->queue;
        departure = ticks_max(departure, queue_room_at(next, departure, next->features));
        queue_block(queue, visits, stay.departure, departure, features);
    }
    queue_record(visits, now, stay, departure, features);
    return (Stay){stay.start, departure, stay.fate};
}

/* Returns the centre that the customer leaves the line from. The transit is then its arrival there.
 */
ALWAYS_INLINE Node *cross_line(Node *node, Transit *transit, Stay *stay) {
    for (;; node = node->next_in_line) {
        unsigned features = node->queue->features;
        *stay = features == (WITH_RING | WITH_BLOCKING)
                    ? cross_one(node, transit, WITH_RING | WITH_BLOCKING)
                : features == 0             ? cross_one(node, transit, 0)
                : features == WITH_BLOCKING ? cross_one(node, transit, WITH_BLOCKING)
                : features == (WITH_RING | WITH_BLOCKING | WITH_FAILURES)
                    ? cross_one(node, transit, WITH_RING | WITH_BLOCKING | WITH_FAILURES)
                : features == WITH_RING    ? cross_one(node, transit, WITH_RING)
                : features == WITH_SERVERS ? cross_one(node, transit, WITH_SERVERS)
                                           : cross_one(node, transit, features);
        if (!node->next_in_line || UNLIKELY(stay->fate != FATE_SERVED)) return node;
        transit->waited = ticks_plus(transit->waited, ticks_minus(stay->start, transit->time));
        transit->time = stay->departure;
    }
}

static __attribute__((noinline)) void take_in_line(Node *first, const Customers *customers) {
    for (size_t i = 0; i < customers->count; i++) {
        Transit transit = customers_at(customers, i);
        Stay stay;
        Node *last = cross_line(first, &transit, &stay);
        node_send(last, queue_class(last->queue, transit.class_id, last->queue->features), transit,
                  stay, last->order++);
    }
}

/* When each member of the population next enters. */
typedef struct Population {
    Tournament entries;
    Stream pauses;
} Population;

static Population *open_population(Attempt *attempt) {
    const Source *source = attempt->model->sources.items;
    size_t size = (size_t)source->property[ALGSIM_PROPERTY_SIZE]->number;
    Population *population = NEW(attempt->arena, Population);
    attempt_open_pauses(attempt, &population->pauses, source);
    Ticks *entries = arena_raw(attempt->arena, size, sizeof(Ticks));
    stream_read(&population->pauses, (AlgSimWord *)entries, size);
    population->entries = tournament_new(attempt->arena, size);
    tournament_fill(&population->entries, entries, size);
    return population;
}

size_t fifo_circulate(Node *node, Ticks wanted, Ticks *entries) {
    Attempt *attempt = node->queue->attempt;
    if (!node->state) node->state = open_population(attempt);
    Population *population = node->state;
    Recorder *trips = attempt->accumulator.trips;
    Contender *nodes = population->entries.nodes, first = nodes[0];
    size_t count = 0, size = population->entries.size;
    do {
        if (UNLIKELY((uint64_t)first.time >= (uint64_t)TICKS_FAR)) {
            attempt->needs_restart = true;
            break;
        }
        Transit transit = {.time = entries[count++] = first.time};
        Stay stay;
        cross_line(node, &transit, &stay);
        if (trips)
            recorder_push(trips, FATE_SERVED, first.time,
                          ticks_plus(ticks_plus(first.time, transit.waited),
                                     ticks_minus(stay.start, transit.time)),
                          stay.departure);
        first.time = ticks_plus(stay.departure, stream_next(&population->pauses).integer);
        first = tournament_replay(nodes, size, first, NULL);
    } while (count < BLOCK && entries[count - 1] <= wanted);
    nodes[0] = first;
    return count;
}

static Node *take(Node *node, Customers *customers) {
    const Queue *queue = node->queue;
    unsigned features = queue->features & ~(unsigned)WITH_CLASSES;
    if (node->keeps_customers) return take_and_keep(node, customers);
    if (node->next_in_line)
        take_in_line(node, customers);
    else if (!(features & ~(unsigned)WITH_INFINITE) || has_few_servers(queue))
        return take_all(node, customers);
    else
        take_one_by_one(node, customers);
    return NULL;
}

/* Where all are served, none who is yet to come can leave before some server is free. That keeps
 * the queue of an overloaded centre out of the inboxes. */
static Ticks catch_up(Node *node, Ticks until) {
    const Queue *queue = node->queue;
    unsigned features = queue->features & ~(unsigned)WITH_CLASSES;
    if (node->keeps_customers) let_go_before(node, until);
    if (features == 0) return ticks_max(until, queue->free);
    if (features != WITH_SERVERS || node->keeps_customers) return until;
    if (has_few_servers(queue) && !node->is_member && !queue->attempt->model->sources.items->closed)
        return ticks_max(until, ticks_min(few_servers(node)[0], few_servers(node)[1]));
    return queue->servers.unused ? until : ticks_max(until, queue->servers.nodes->time);
}

const Method fifo_method = {take, catch_up, NULL};
