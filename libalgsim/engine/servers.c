#include "engine/servers.h"

#include "engine/centre.h"
#include "engine/customer.h"
#include "engine/sampler.h"

#include <math.h>

struct Server {
    CentreState *centre;
    Customer *customer;
    HeapNode among_idle;
    uint32_t number;
    bool broken;
};

typedef struct ServerPool {
    LIST(Server *) servers; /* made as they are needed */
    Heap idle;              /* working and without a customer, by number */
    ValueSampler uptime, repair;
    const Schedule *shifts; /* or NULL */
    size_t shift;
} ServerPool;

static void make_idle(Engine *engine, Server *server) {
    heap_push(&server->centre->pool->idle, &engine->arena,
              (HeapEntry){server->number, 0, &server->among_idle});
}

static Server *add_server(Engine *engine, CentreState *centre) {
    Server *server = NEW(&engine->arena, Server);
    *server = (Server){.centre = centre, .number = (uint32_t)centre->pool->servers.count};
    ARENA_PUSH(&engine->arena, centre->pool->servers, server);
    make_idle(engine, server);
    return server;
}

static void schedule_background(Engine *engine, Ticks delay, EventKind kind, void *owner) {
    engine->background++;
    events_add(&engine->events, engine->now + delay, kind, owner);
}

static void schedule_shift_end(Engine *engine, CentreState *centre) {
    double length = centre->pool->shifts->lengths[centre->pool->shift];
    if (length < INFINITY)
        schedule_background(engine, clock_ticks(engine->scale, length), EVENT_SHIFT, centre);
}

static void schedule_failure(Engine *engine, Server *server) {
    CentreState *centre = server->centre;
    schedule_background(engine, sampler_ticks(engine, &centre->pool->uptime, &centre->owner, NULL),
                        EVENT_FAILURE, server);
}

void servers_init(Engine *engine, CentreState *centre) {
    const Centre *spec = centre->spec;
    const Value *servers = spec->property[ALGSIM_PROPERTY_SERVERS],
                *uptime = spec->property[ALGSIM_PROPERTY_UPTIME];
    bool has_shifts = servers && servers->kind == VALUE_SCHEDULE,
         infinite = spec->servers == INFINITY;
    centre->allowed = infinite
                          ? INFINITE_SERVERS
                          : (int64_t)(has_shifts ? servers->schedule.levels[0] : spec->servers);
    centre->free = centre->allowed;
    centre->duty.level = infinite ? 0 : centre->allowed;
    if (has_shifts) centre->features |= FEATURE_SHIFTS;
    if (uptime || engine->run->trace) centre->features |= FEATURE_NUMBERED;
    if (!(centre->features & (FEATURE_SHIFTS | FEATURE_NUMBERED))) return;

    ServerPool *pool = centre->pool = NEW(&engine->arena, ServerPool);
    sampler_init(engine, &pool->uptime, uptime, &centre->owner, ALGSIM_PROPERTY_UPTIME, 0);
    sampler_init(engine, &pool->repair, spec->property[ALGSIM_PROPERTY_REPAIR], &centre->owner,
                 ALGSIM_PROPERTY_REPAIR, 0);
    if (!has_shifts) return;
    pool->shifts = &servers->schedule;
    schedule_shift_end(engine, centre);
}

void servers_start(Engine *engine, CentreState *centre) {
    if (!centre->pool || !centre->pool->uptime.value) return;
    for (int64_t i = 0; i < (int64_t)centre->spec->servers; i++)
        schedule_failure(engine, add_server(engine, centre));
}

void servers_assign(Engine *engine, CentreState *centre, Customer *customer) {
    ServerPool *pool = centre->pool;
    if (!pool->idle.count) add_server(engine, centre);
    Server *server = CONTAINER_OF(heap_remove(&pool->idle, 0).node, Server, among_idle);
    server->customer = customer;
    customer->server = server->number;
}

void servers_release(Engine *engine, CentreState *centre, const Customer *customer) {
    Server *server = centre->pool->servers.items[customer->server];
    server->customer = NULL;
    if (!server->broken) make_idle(engine, server);
}

bool servers_is_broken(const CentreState *centre, const Customer *customer) {
    return centre->pool->servers.items[customer->server]->broken;
}

void servers_update_duty(Engine *engine, CentreState *centre) {
    int64_t overtime = centre->free < 0 && !centre->sharing ? -centre->free : 0;
    integral_move(&centre->duty, engine->now, centre->allowed + overtime - centre->duty.level);
}

int64_t servers_still_to_come(const CentreState *centre) {
    const ServerPool *pool = centre->pool;
    if (!pool || !pool->shifts) return centre->allowed;
    const Schedule *shifts = pool->shifts;
    if (shifts->lengths[shifts->count - 1] < INFINITY) return (int64_t)centre->spec->servers;
    double most = 0;
    for (size_t i = pool->shift; i < shifts->count; i++) most = fmax(most, shifts->levels[i]);
    return (int64_t)most;
}

const CentreState *servers_centre(const Server *server) { return server->centre; }

/* A server under repair counts only while it is on the shift. */
static void count_under_repair(Engine *engine, CentreState *centre, int64_t change) {
    integral_move(&centre->repair, engine->now, change);
    centre->free -= change;
}

static void begin_background_event(Engine *engine, const CentreState *centre, TraceKind kind,
                                   int64_t server) {
    engine->background--;
    engine->steps++;
    if (centre->features & FEATURE_TRACED) customer_trace(engine, kind, centre, NULL, server);
}

void servers_change_shift(Engine *engine, CentreState *centre) {
    ServerPool *pool = centre->pool;
    begin_background_event(engine, centre, TRACE_SHIFT, 0);
    pool->shift = (pool->shift + 1) % pool->shifts->count;
    int64_t before = centre->allowed, after = (int64_t)pool->shifts->levels[pool->shift];
    int64_t low = before < after ? before : after, high = before + after - low;
    for (int64_t i = low; pool->uptime.value && i < high; i++)
        if (pool->servers.items[i]->broken)
            count_under_repair(engine, centre, after > before ? 1 : -1);
    centre->allowed = after;
    centre->free += after - before;
    schedule_shift_end(engine, centre);
    centre_dispatch(engine, centre);
}

/* A finished customer stays on its server through a repair, and that time counts as repair. */
static void strand(Engine *engine, Customer *customer, int64_t change) {
    integral_move(&customer->visits->blocked, engine->now, -change);
    integral_move(&customer->visits->stranded, engine->now, change);
    customer->visits->centre->free += change;
}

void servers_fail(Engine *engine, Server *server) {
    CentreState *centre = server->centre;
    begin_background_event(engine, centre, TRACE_FAILURE, server->number + 1);
    server->broken = true;
    if (server->number < centre->allowed) count_under_repair(engine, centre, 1);
    if (!server->customer)
        heap_remove(&centre->pool->idle, server->among_idle.position);
    else if (server->customer->holding)
        strand(engine, server->customer, 1);
    else
        centre_interrupt(engine, server->customer);
    schedule_background(engine, sampler_ticks(engine, &centre->pool->repair, &centre->owner, NULL),
                        EVENT_REPAIR, server);
    centre_dispatch(engine, centre);
}

void servers_repair(Engine *engine, Server *server) {
    CentreState *centre = server->centre;
    begin_background_event(engine, centre, TRACE_REPAIR, server->number + 1);
    server->broken = false;
    if (server->number < centre->allowed) count_under_repair(engine, centre, -1);
    if (server->customer)
        strand(engine, server->customer, -1);
    else
        make_idle(engine, server);
    schedule_failure(engine, server);
    centre_dispatch(engine, centre);
}
