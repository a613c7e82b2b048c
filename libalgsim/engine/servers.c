#include "engine/servers.h"

#include "engine/customer.h"
#include "engine/station.h"
#include "engine/supply.h"

#include <math.h>

struct Server {
    Station *station;
    Customer *customer;
    HeapNode among_idle;
    uint32_t number;
    bool broken;
};

typedef struct Crew {
    LIST(Server *) servers; /* made as they are needed */
    Heap idle;              /* working and without a customer, by number */
    Supply uptime, repair;
    const Schedule *shifts; /* or NULL */
    size_t shift;
} Crew;

static void make_idle(Engine *engine, Server *server) {
    heap_push(&server->station->crew->idle, &engine->arena,
              (HeapEntry){server->number, 0, &server->among_idle});
}

static Server *add_server(Engine *engine, Station *station) {
    Server *server = NEW(&engine->arena, Server);
    *server = (Server){.station = station, .number = (uint32_t)station->crew->servers.count};
    ARENA_PUSH(&engine->arena, station->crew->servers, server);
    make_idle(engine, server);
    return server;
}

static void schedule_background(Engine *engine, Ticks delay, EventKind kind, void *owner) {
    engine->background++;
    events_add(&engine->events, engine->now + delay, kind, owner);
}

static void schedule_shift_end(Engine *engine, Station *station) {
    double length = station->crew->shifts->lengths[station->crew->shift];
    if (length < INFINITY)
        schedule_background(engine, clock_ticks(engine->scale, length), EVENT_SHIFT, station);
}

static void schedule_failure(Engine *engine, Server *server) {
    Station *station = server->station;
    schedule_background(engine, supply_ticks(engine, &station->crew->uptime, &station->owner, NULL),
                        EVENT_FAILURE, server);
}

void servers_init(Engine *engine, Station *station) {
    const Centre *centre = station->centre;
    const Value *servers = centre->property[ALGSIM_PROPERTY_SERVERS],
                *uptime = centre->property[ALGSIM_PROPERTY_UPTIME];
    bool has_shifts = servers && servers->kind == VALUE_SCHEDULE,
         infinite = centre->servers == INFINITY;
    station->allowed = infinite
                           ? INFINITE_SERVERS
                           : (int64_t)(has_shifts ? servers->schedule.levels[0] : centre->servers);
    station->free = station->allowed;
    station->duty.level = infinite ? 0 : station->allowed;
    if (has_shifts) station->features |= FEATURE_SHIFTS;
    if (uptime || engine->run->trace) station->features |= FEATURE_NUMBERED;
    if (!(station->features & (FEATURE_SHIFTS | FEATURE_NUMBERED))) return;

    Crew *crew = station->crew = NEW(&engine->arena, Crew);
    supply_init(engine, &crew->uptime, uptime, &station->owner, ALGSIM_PROPERTY_UPTIME, 0);
    supply_init(engine, &crew->repair, centre->property[ALGSIM_PROPERTY_REPAIR], &station->owner,
                ALGSIM_PROPERTY_REPAIR, 0);
    if (!has_shifts) return;
    crew->shifts = &servers->schedule;
    schedule_shift_end(engine, station);
}

void servers_start(Engine *engine, Station *station) {
    if (!station->crew || !station->crew->uptime.value) return;
    for (int64_t i = 0; i < (int64_t)station->centre->servers; i++)
        schedule_failure(engine, add_server(engine, station));
}

void servers_assign(Engine *engine, Station *station, Customer *customer) {
    Crew *crew = station->crew;
    if (!crew->idle.count) add_server(engine, station);
    Server *server = CONTAINER_OF(heap_remove(&crew->idle, 0).node, Server, among_idle);
    server->customer = customer;
    customer->server = server->number;
}

void servers_release(Engine *engine, Station *station, const Customer *customer) {
    Server *server = station->crew->servers.items[customer->server];
    server->customer = NULL;
    if (!server->broken) make_idle(engine, server);
}

bool servers_is_broken(const Station *station, const Customer *customer) {
    return station->crew->servers.items[customer->server]->broken;
}

void servers_update_duty(Engine *engine, Station *station) {
    int64_t overtime = station->free < 0 && !station->sharing ? -station->free : 0;
    gauge_move(&station->duty, engine->now, station->allowed + overtime - station->duty.level);
}

int64_t servers_still_to_come(const Station *station) {
    const Crew *crew = station->crew;
    if (!crew || !crew->shifts) return station->allowed;
    const Schedule *shifts = crew->shifts;
    if (shifts->lengths[shifts->count - 1] < INFINITY) return (int64_t)station->centre->servers;
    double most = 0;
    for (size_t i = crew->shift; i < shifts->count; i++) most = fmax(most, shifts->levels[i]);
    return (int64_t)most;
}

const Station *servers_station(const Server *server) { return server->station; }

/* A server under repair counts only while it is on the shift. */
static void count_under_repair(Engine *engine, Station *station, int64_t change) {
    gauge_move(&station->repair, engine->now, change);
    station->free -= change;
}

static void begin_background_event(Engine *engine, const Station *station, TraceKind kind,
                                   int64_t server) {
    engine->background--;
    engine->steps++;
    if (station->features & FEATURE_TRACED) customer_trace(engine, kind, station, NULL, server);
}

void servers_change_shift(Engine *engine, Station *station) {
    Crew *crew = station->crew;
    begin_background_event(engine, station, TRACE_SHIFT, 0);
    crew->shift = (crew->shift + 1) % crew->shifts->count;
    int64_t before = station->allowed, after = (int64_t)crew->shifts->levels[crew->shift];
    int64_t low = before < after ? before : after, high = before + after - low;
    for (int64_t i = low; crew->uptime.value && i < high; i++)
        if (crew->servers.items[i]->broken)
            count_under_repair(engine, station, after > before ? 1 : -1);
    station->allowed = after;
    station->free += after - before;
    schedule_shift_end(engine, station);
    station_dispatch(engine, station);
}

/* A finished customer stays on its server through a repair, and that time counts as repair. */
static void strand(Engine *engine, Customer *customer, int64_t change) {
    gauge_move(&customer->lane->blocked, engine->now, -change);
    gauge_move(&customer->lane->stranded, engine->now, change);
    customer->lane->station->free += change;
}

void servers_fail(Engine *engine, Server *server) {
    Station *station = server->station;
    begin_background_event(engine, station, TRACE_FAILURE, server->number + 1);
    server->broken = true;
    if (server->number < station->allowed) count_under_repair(engine, station, 1);
    if (!server->customer)
        heap_remove(&station->crew->idle, server->among_idle.position);
    else if (server->customer->holding)
        strand(engine, server->customer, 1);
    else
        station_interrupt(engine, server->customer);
    schedule_background(engine, supply_ticks(engine, &station->crew->repair, &station->owner, NULL),
                        EVENT_REPAIR, server);
    station_dispatch(engine, station);
}

void servers_repair(Engine *engine, Server *server) {
    Station *station = server->station;
    begin_background_event(engine, station, TRACE_REPAIR, server->number + 1);
    server->broken = false;
    if (server->number < station->allowed) count_under_repair(engine, station, -1);
    if (server->customer)
        strand(engine, server->customer, -1);
    else
        make_idle(engine, server);
    schedule_failure(engine, server);
    station_dispatch(engine, station);
}
