/* The equivalent SMPL program has three events: an arrival, its request for a server, and the end
 * of a service. Sums are formed in SMPL's order, so that even a tie in the last digit rounds alike.
 */
#include "smpl/smpl.h"

#include "model/complaint.h"
#include "replication/heap.h"

#include <inttypes.h>
#include <math.h>
#include <stdatomic.h>

static const uint64_t seeds[SMPL_STREAMS] = {
    1973272912, 747177549,  20464843,   640830765,  1098742207, 78126602,   84743774, 831312807,
    124667236,  1172177002, 1124933064, 1223960546, 1878892440, 1449793615, 553303732};

typedef enum SmplEventKind { EVENT_ARRIVAL, EVENT_REQUEST, EVENT_END, EVENT_KINDS } SmplEventKind;

typedef struct SmplServer {
    HeapNode node; /* first, so that an event's node is its server */
    double began, busy;
} SmplServer;

typedef struct Facility {
    Arena arena;
    const Value *interval, *service;
    uint64_t state;
    double clock;
    Heap events; /* by time, then in the order scheduled */
    int64_t scheduled;

    SmplServer *servers;
    size_t server_count, servers_used;
    Heap idle; /* of those used before; a request takes the lowest number */

    int64_t waiting, releases, dequeued;
    double queue_area, queue_changed;
} Facility;

static bool has_letter(const Value *value) {
    if (!value) return false;
    if (value->kind != VALUE_DISTRIBUTION) return value->kind == VALUE_NUMBER;
    const Distribution *law = &value->distribution;
    return law->kind == ALGSIM_DISTRIBUTION_EXPONENTIAL ||
           (law->kind == ALGSIM_DISTRIBUTION_UNIFORM && law->arguments[0] == 0);
}

static bool model_applies(Complaint *why, const Model *model) {
    if (!model->single_queue)
        return COMPLAIN(why, "--smpl só vale para um 'modelo' de uma fila, não para uma rede",
                        "--smpl is only for a one-queue 'modelo', not for a network");
    const Source *source = model->sources.items;
    const Centre *centre = model->centres.items;
    if (centre->discipline != ALGSIM_DISCIPLINE_FIFO || model->classes.count > 1)
        return COMPLAIN(why, "--smpl precisa de uma única fila FIFO",
                        "--smpl needs a single FIFO queue");
    if (source->closed || centre->capacity < INFINITY)
        return COMPLAIN(why, "--smpl não aceita capacidade nem população finitas",
                        "--smpl takes no finite capacity or population");
    if (centre->servers == INFINITY)
        return COMPLAIN(why, "--smpl precisa de um número finito de servidores",
                        "--smpl needs a finite number of servers");
    if (centre->held || centre->visited)
        return COMPLAIN(why, "--smpl não aceita processos", "--smpl takes no processes");
    if (!has_letter(source->property[ALGSIM_PROPERTY_INTERVAL]) ||
        !has_letter(centre->property[ALGSIM_PROPERTY_SERVICE]))
        return COMPLAIN(why, "--smpl só conhece as letras M, D e U",
                        "--smpl only knows the letters M, D and U");
    return true;
}

bool smpl_applies(Complaint *why, const SmplRequest *request) {
    if (request->stream < 1 || request->stream > SMPL_STREAMS)
        return COMPLAIN(why, "--smpl: as sequências do SMPL vão de 1 a %d",
                        "--smpl: SMPL's streams run from 1 to %d", SMPL_STREAMS);
    if (!model_applies(why, request->model)) return false;
    if (request->horizon == INFINITY || request->customers < INFINITY)
        return COMPLAIN(why, "--smpl precisa de tempo_de_simulacao, sem total_de_clientes",
                        "--smpl needs tempo_de_simulacao, without total_de_clientes");
    if (request->warmup != 0 || request->replications != 1)
        return COMPLAIN(why, "--smpl faz uma única execução, sem aquecimento nem replicacoes",
                        "--smpl makes a single run, without aquecimento or replicacoes");
    if (request->horizon >
        1e15 * value_mean(request->model->sources.items[0].property[ALGSIM_PROPERTY_INTERVAL]))
        return COMPLAIN(why, "--smpl: com chegadas tão próximas, o relógio não avança até o fim",
                        "--smpl: with arrivals so close, the clock cannot advance to the end");
    return true;
}

static double draw(Facility *facility, const Value *value) {
    if (value->kind == VALUE_NUMBER) return value->number;
    facility->state = facility->state * 16807 % 2147483647;
    double u = (double)facility->state * 4.656612875e-10;
    const Distribution *law = &value->distribution;
    return law->kind == ALGSIM_DISTRIBUTION_EXPONENTIAL ? -law->arguments[0] * log(u)
                                                        : law->arguments[1] * u;
}

/* The bits of a time that is not negative order as integers do. */
typedef union TimeBits {
    double time;
    int64_t key;
} TimeBits;

static void schedule(Facility *facility, SmplEventKind kind, double delay, SmplServer *server) {
    TimeBits when = {.time = facility->clock + delay};
    int64_t order = facility->scheduled++ * EVENT_KINDS + kind;
    heap_push(&facility->events, &facility->arena,
              (HeapEntry){when.key, order, server ? &server->node : NULL});
}

static void change_queue(Facility *facility, int change) {
    facility->queue_area += (double)facility->waiting * (facility->clock - facility->queue_changed);
    facility->queue_changed = facility->clock;
    facility->waiting += change;
}

static void begin_service(Facility *facility, SmplServer *server) {
    server->began = facility->clock;
    schedule(facility, EVENT_END, draw(facility, facility->service), server);
}

static void request_server(Facility *facility) {
    if (facility->idle.count)
        begin_service(facility, &facility->servers[heap_remove(&facility->idle, 0).key]);
    else if (facility->servers_used < facility->server_count)
        begin_service(facility, &facility->servers[facility->servers_used++]);
    else
        change_queue(facility, +1);
}

/* SMPL puts the first in the queue at the head of the event list, so it starts at once. */
static void release(Facility *facility, SmplServer *server) {
    server->busy += facility->clock - server->began;
    facility->releases++;
    if (facility->waiting) {
        change_queue(facility, -1);
        facility->dequeued++;
        begin_service(facility, server);
    } else {
        heap_push(&facility->idle, &facility->arena,
                  (HeapEntry){.key = server - facility->servers});
    }
}

static void take_event(Facility *facility) {
    HeapEntry event = heap_remove(&facility->events, 0);
    facility->clock = (TimeBits){.key = event.key}.time;
    switch (event.order % EVENT_KINDS) {
    case EVENT_ARRIVAL:
        schedule(facility, EVENT_REQUEST, 0, NULL);
        schedule(facility, EVENT_ARRIVAL, draw(facility, facility->interval), NULL);
        break;
    case EVENT_REQUEST: request_server(facility); break;
    default: release(facility, (SmplServer *)event.node);
    }
}

static SmplFigures figures_of(const Facility *facility) {
    double busy = 0;
    for (size_t i = 0; i < facility->servers_used; i++) busy += facility->servers[i].busy;
    return (SmplFigures){.time = facility->clock,
                         .utilisation = busy / facility->clock,
                         .busy_period = facility->releases ? busy / (double)facility->releases : 0,
                         .queue_length = facility->queue_area / facility->clock,
                         .releases = facility->releases,
                         .dequeued = facility->dequeued};
}

SmplFigures smpl_run(AlgSim *sim, const SmplRequest *request) {
    ENFORCE(sim, 0, smpl_applies, request);
    const Centre *centre = request->model->centres.items;
    Facility facility = {.interval =
                             request->model->sources.items[0].property[ALGSIM_PROPERTY_INTERVAL],
                         .service = centre->property[ALGSIM_PROPERTY_SERVICE],
                         .state = seeds[request->stream - 1],
                         .server_count = (size_t)centre->servers};
    facility.servers = NEW_ARRAY(&facility.arena, SmplServer, facility.server_count);

    bool crowded = false;
    schedule(&facility, EVENT_ARRIVAL, 0, NULL);
    for (uint16_t count = 0; facility.clock < request->horizon && !crowded; count++) {
        take_event(&facility);
        crowded = facility.waiting + (int64_t)(facility.servers_used - facility.idle.count) >
                  request->max_present;
        if (!count && request->progress)
            atomic_store(request->progress, fmin(facility.clock / request->horizon, 1));
    }
    SmplFigures figures = figures_of(&facility);
    arena_free(&facility.arena);
    if (crowded)
        FAIL(sim, centre->line, "'%s' passou de %" PRId64 " clientes presentes (--max-present)",
             "'%s' went over %" PRId64 " customers present (--max-present)", centre->name,
             request->max_present);
    return figures;
}
