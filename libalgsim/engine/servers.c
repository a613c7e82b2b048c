#include "engine/servers.h"

#include "engine/centre.h"
#include "engine/customer.h"
#include "engine/index_set.h"
#include "engine/operation_calls.h"
#include "engine/sampler.h"
#include "model/rules.h"

#include <math.h>

typedef struct ServerPool {
    LIST(Server *) servers; /* made as they are needed */
    IndexSet idle;          /* working and without a customer, by number */
    ValueSampler uptime, repair;
    const Schedule *shifts; /* or NULL */
    size_t shift;
    struct FollowedCount *followed; /* or NULL */
} ServerPool;

/* A servidores that follows the variables. Its one pending event is the end of a period, which is
 * in the background, or else is due now. */
typedef struct FollowedCount {
    const Engine *engine;
    EventSlot slot;
    bool is_due_now;
    double highest; /* while the variables stay as they are */
} FollowedCount;

static int64_t count_of(double servers) {
    return servers < INFINITY ? (int64_t)servers : INFINITE_SERVERS;
}

static void make_idle(Engine *engine, Server *server) {
    index_set_add(&server->centre->pool->idle, &engine->arena, server->number);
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
    server->life = sampler_ticks(engine, &centre->pool->uptime, &centre->owner, NULL);
    if (!centre->spec->wears) schedule_background(engine, server->life, EVENT_FAILURE, server);
}

void servers_init(Engine *engine, CentreState *centre) {
    const Centre *spec = centre->spec;
    const Value *servers = spec->property[ALGSIM_PROPERTY_SERVERS],
                *uptime = spec->property[ALGSIM_PROPERTY_UPTIME];
    bool has_shifts = servers && servers->kind == VALUE_SCHEDULE,
         follows = servers && servers->kind == VALUE_FUNCTION;
    centre->allowed =
        follows ? 0 : count_of(has_shifts ? servers->schedule.levels[0] : spec->servers);
    centre->free = centre->allowed;
    centre->duty.level = centre->allowed == INFINITE_SERVERS ? 0 : centre->allowed;
    if (has_shifts || follows) centre->features |= FEATURE_SHIFTS;
    if (spec->reserves_rows) centre->features |= FEATURE_RESERVES_ROWS;
    if (spec->serves_as_arrived && !spec->held) centre->features |= FEATURE_SIZED;
    if (uptime || engine->run->trace || spec->numbers_servers) centre->features |= FEATURE_NUMBERED;
    if (!(centre->features & (FEATURE_SHIFTS | FEATURE_NUMBERED))) return;

    ServerPool *pool = centre->pool = NEW(&engine->arena, ServerPool);
    sampler_init(engine, &pool->uptime, uptime, &centre->owner, ALGSIM_PROPERTY_UPTIME, 0);
    sampler_init(engine, &pool->repair, spec->property[ALGSIM_PROPERTY_REPAIR], &centre->owner,
                 ALGSIM_PROPERTY_REPAIR, 0);
    if (follows) {
        pool->followed = NEW(&engine->arena, FollowedCount);
        pool->followed->engine = engine;
    }
    if (!has_shifts) return;
    pool->shifts = &servers->schedule;
    schedule_shift_end(engine, centre);
}

/* Where servers fail, each does so from when it is made. */
static void add_failing_servers(Engine *engine, CentreState *centre, int64_t count) {
    while (centre->pool->uptime.value && (int64_t)centre->pool->servers.count < count)
        schedule_failure(engine, add_server(engine, centre));
}

Server *servers_take(Engine *engine, CentreState *centre, Customer *customer) {
    ServerPool *pool = centre->pool;
    if (!pool->idle.count) add_server(engine, centre);
    Server *server = pool->servers.items[index_set_lowest(&pool->idle)];
    index_set_remove(&pool->idle, server->number);
    server->customer = customer;
    return server;
}

void servers_put_back(Engine *engine, Server *server) {
    server->customer = NULL;
    if (!server->broken) make_idle(engine, server);
}

void servers_assign(Engine *engine, CentreState *centre, Customer *customer) {
    customer->server = servers_take(engine, centre, customer)->number;
}

void servers_release(Engine *engine, CentreState *centre, const Customer *customer) {
    servers_put_back(engine, centre->pool->servers.items[customer->server]);
}

void servers_start_wear(Engine *engine, Server *server, Ticks length) {
    if (server->life > length || server->failure) return;
    engine->background++;
    server->failure =
        events_add(&engine->events, engine->now + server->life, EVENT_FAILURE, server);
}

/* One that wears out just as it stops still fails in this instant. */
void servers_stop_wear(Engine *engine, Server *server, Ticks length) {
    server->life -= length;
    if (!server->failure || !server->life) return;
    engine->background--;
    events_cancel(&engine->events, &server->failure);
}

bool servers_is_broken(const CentreState *centre, const Customer *customer) {
    return centre->pool->servers.items[customer->server]->broken;
}

void servers_update_duty(Engine *engine, CentreState *centre) {
    int64_t overtime = centre->free < 0 && !centre->sharing ? -centre->free : 0;
    /* Of infinite servers, only the busy ones are on duty. */
    int64_t on_duty =
        centre->allowed == INFINITE_SERVERS ? centre->serving : centre->allowed + overtime;
    integral_move(&centre->duty, engine->now, on_duty - centre->duty.level);
}

/* Whether anything is pending that could run the program's code and so change its variables. */
static bool program_may_act(const Engine *engine) {
    return events_pending(&engine->events) > engine->background ||
           engine->lone_arrival != TICKS_NEVER || !link_is_empty(&engine->ready);
}

int64_t servers_still_to_come(const CentreState *centre) {
    const ServerPool *pool = centre->pool;
    if (pool && pool->followed)
        return program_may_act(pool->followed->engine) ? INFINITE_SERVERS
                                                       : count_of(pool->followed->highest);
    if (!pool || !pool->shifts) return centre->allowed;
    const Schedule *shifts = pool->shifts;
    if (shifts->lengths[shifts->count - 1] < INFINITY) return (int64_t)centre->spec->servers;
    double most = 0;
    for (size_t i = pool->shift; i < shifts->count; i++) most = fmax(most, shifts->levels[i]);
    return count_of(most);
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

static void allow(Engine *engine, CentreState *centre, int64_t after) {
    const ServerPool *pool = centre->pool;
    int64_t before = centre->allowed;
    int64_t low = before < after ? before : after, high = before + after - low;
    for (int64_t i = low; pool->uptime.value && i < high; i++)
        if (pool->servers.items[i]->broken)
            count_under_repair(engine, centre, after > before ? 1 : -1);
    centre->allowed = after;
    centre->free += after - before;
}

static void follow_count(Engine *engine, CentreState *centre, bool is_first) {
    const Centre *spec = centre->spec;
    const Value *value = spec->property[ALGSIM_PROPERTY_SERVERS];
    FollowedCount *followed = centre->pool->followed;
    Level level = program_level(engine, value, &centre->owner);
    ENFORCE(engine->sim, value->line, rule_shift, level.value);
    ENFORCE(engine->sim, value->line, rule_capacity, spec->capacity, level.value);
    if (centre->pool->uptime.value && level.value == INFINITY)
        ENFORCE(engine->sim, value->line, rule_centre_features,
                (CentreFeatures){.given = PROPERTY_BIT(ALGSIM_PROPERTY_UPTIME) |
                                          PROPERTY_BIT(ALGSIM_PROPERTY_REPAIR),
                                 .infinite_servers = true});
    followed->highest = level.highest;
    if (level.until != TICKS_NEVER && !followed->slot) {
        engine->background++;
        followed->slot = events_add(&engine->events, level.until, EVENT_SHIFT, centre);
    }
    int64_t count = count_of(level.value);
    if (count == centre->allowed) return;
    if (!is_first && centre->features & FEATURE_TRACED)
        customer_trace(engine, TRACE_SHIFT, centre, NULL, 0);
    add_failing_servers(engine, centre, count);
    allow(engine, centre, count);
    centre_dispatch(engine, centre);
}

void servers_start(Engine *engine, CentreState *centre) {
    if (centre->pool && centre->pool->followed)
        follow_count(engine, centre, true);
    else if (centre->pool)
        add_failing_servers(engine, centre, count_of(centre->spec->servers));
}

void servers_reconsider(Engine *engine, CentreState *centre) {
    FollowedCount *followed = centre->pool->followed;
    if (followed->is_due_now) return;
    engine->background -= followed->slot != 0;
    events_cancel(&engine->events, &followed->slot);
    followed->is_due_now = true;
    followed->slot = events_add(&engine->events, engine->now, EVENT_SHIFT, centre);
}

void servers_change_shift(Engine *engine, CentreState *centre) {
    ServerPool *pool = centre->pool;
    if (pool->followed) {
        engine->background -= !pool->followed->is_due_now;
        engine->steps++;
        *pool->followed = (FollowedCount){.engine = engine};
        follow_count(engine, centre, false);
        return;
    }
    begin_background_event(engine, centre, TRACE_SHIFT, 0);
    pool->shift = (pool->shift + 1) % pool->shifts->count;
    allow(engine, centre, count_of(pool->shifts->levels[pool->shift]));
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
    server->failure = 0;
    if (server->number < centre->allowed) count_under_repair(engine, centre, 1);
    if (!server->customer)
        index_set_remove(&centre->pool->idle, server->number);
    else if (centre->operations)
        engine->operation_calls->change_server(engine, server);
    else if (server->customer->holding)
        strand(engine, server->customer, 1);
    else
        centre_interrupt(engine, server->customer);
    Ticks repair = sampler_ticks(engine, &centre->pool->repair, &centre->owner, NULL);
    if (repair != STREAM_EXHAUSTED) schedule_background(engine, repair, EVENT_REPAIR, server);
    centre_dispatch(engine, centre);
}

void servers_repair(Engine *engine, Server *server) {
    CentreState *centre = server->centre;
    begin_background_event(engine, centre, TRACE_REPAIR, server->number + 1);
    server->broken = false;
    if (server->number < centre->allowed) count_under_repair(engine, centre, -1);
    if (server->customer && centre->operations)
        engine->operation_calls->change_server(engine, server);
    else if (server->customer)
        strand(engine, server->customer, -1);
    else
        make_idle(engine, server);
    schedule_failure(engine, server);
    centre_dispatch(engine, centre);
}
