#include "engine/stall.h"

#include "engine/operation_calls.h"
#include "engine/servers.h"
#include "engine/source.h"

#include <stdlib.h>

void stall_fail_frozen(Engine *engine, int line, const char *place) {
    FAIL(engine->sim, line,
         "o relógio não avança: no instante %.10g, os eventos de '%s' se repetem sem fim; procure "
         "um intervalo, uma pausa ou um ciclo de serviços de duração zero",
         "the clock cannot advance: at time %.10g, the events of '%s' repeat without end; look for "
         "an interval, a pause or a loop of services of zero length",
         engine_time(engine, engine->now), place);
}

static const CentreState *centre_of_event(const Engine *engine, EventKey event) {
    void *owner = events_owner(&engine->events, event);
    switch (event_kind(event)) {
    case EVENT_SHIFT:
    case EVENT_SHARED_END: return owner;
    case EVENT_REPAIR:
    case EVENT_FAILURE: return servers_centre(owner);
    case EVENT_END:
    case EVENT_PATIENCE: return ((const Customer *)owner)->visits->centre;
    case EVENT_MOVE:
        return engine->movers.count
                   ? CONTAINER_OF(engine->movers.items[0].node, CentreState, among_movers)
                   : NULL;
    default: return NULL;
    }
}

void stall_check_repeats(Engine *engine, int64_t events, int line, const char *place) {
    /* Everybody may rightly cross every place in one instant, and every timer may be due in it. */
    double places = (double)(engine->model->centres.count + engine->model->stages.count);
    double most = STALL_FEWEST_EVENTS + (double)engine->customers.made * (2 * places + 16) +
                  4 * (double)engine->events.room;
    if ((double)events >= most) stall_fail_frozen(engine, line, place);
}

void stall_check_clock(Engine *engine, EventKey next, int64_t events) {
    engine->stalled = engine->now == engine->checked_at ? engine->stalled + events : 0;
    engine->checked_at = engine->now;
    if (next.time != engine->now) return;
    const CentreState *centre = centre_of_event(engine, next);
    if (centre)
        stall_check_repeats(engine, engine->stalled, centre->spec->line, centre->spec->name);
    if (event_kind(next) != EVENT_ARRIVAL) return;
    const Source *spec = ((const SourceState *)events_owner(&engine->events, next))->spec;
    stall_check_repeats(engine, engine->stalled, spec->line, spec->name);
}

/* Whether only a blocked customer's leaving could ever open a place. */
static bool depends_on_blocked(const CentreState *centre) {
    if (!centre->blocked || centre->impatient) return false;
    if (centre->blocked == centre->present) return true;
    return !centre->sharing && !centre->operations && centre->serving == centre->blocked &&
           centre->blocked >= servers_still_to_come(centre);
}

/* Clears `stuck` for each centre that, directly or not, waits on one that can still move. */
static void release_those_that_can_move(const Engine *engine, bool *stuck) {
    LIST(const CentreState *) movable = {0};
    for (size_t i = 0; i < engine->model->centres.count; i++)
        if (!stuck[i] && !link_is_empty(&engine->centres[i].entrants))
            LIST_PUSH(movable, &engine->centres[i]);
    while (movable.count) {
        const CentreState *centre = movable.items[--movable.count];
        LINK_EACH (const Customer, entrant, &centre->entrants) {
            if (!entrant->visits) continue;
            const CentreState *origin = entrant->visits->centre;
            if (stuck[centre_index(engine, origin)]) LIST_PUSH(movable, origin);
            stuck[centre_index(engine, origin)] = false;
        }
    }
    free(movable.items);
}

static _Noreturn void fail_deadlocked(Engine *engine, const bool *stuck, size_t first) {
    enum { MOST_LISTED = 12 };
    size_t count = engine->model->centres.count;
    const Customer **blocked = NEW_ARRAY(&engine->arena, const Customer *, count);
    size_t *awaited = NEW_ARRAY(&engine->arena, size_t, count);
    for (size_t i = 0; i < count; i++) {
        LINK_EACH (const Customer, entrant, &engine->centres[i].entrants) {
            if (!entrant->visits) continue;
            size_t origin = centre_index(engine, entrant->visits->centre);
            if (!stuck[origin] || (blocked[origin] && blocked[origin]->since > entrant->since))
                continue;
            blocked[origin] = entrant;
            awaited[origin] = i;
        }
    }
    /* A stuck centre waits only on stuck ones, so this many steps end inside a cycle. */
    for (size_t step = 0; step < count; step++) first = awaited[first];
    const Centre *centres = engine->model->centres.items;
    const char *cycle = centres[first].name;
    Ticks since = 0;
    size_t at = first, listed = 0;
    do {
        if (blocked[at]->since > since) since = blocked[at]->since;
        at = awaited[at];
        if (++listed <= MOST_LISTED)
            cycle = arena_printf(&engine->arena, "%s -> %s", cycle,
                                 listed < MOST_LISTED ? centres[at].name : "...");
    } while (at != first);
    FAIL(engine->sim, centres[first].line,
         "impasse por bloqueio desde o instante %.10g: em %s, cada centro está cheio e bloqueado à "
         "espera de lugar no seguinte; aumente uma capacidade ou use quando_cheio perde",
         "deadlock through blocking since time %.10g: in %s, each centre is full and blocked, "
         "waiting for a place at the next; raise a capacity or use quando_cheio perde",
         engine_time(engine, since), cycle);
}

void stall_check_blocking(Engine *engine) {
    if (engine->blocked < (engine->model->teams.count ? 1 : 2)) return;
    size_t count = engine->model->centres.count;
    if (!engine->stuck) engine->stuck = NEW_ARRAY(&engine->arena, bool, count);
    for (size_t i = 0; i < count; i++) engine->stuck[i] = depends_on_blocked(&engine->centres[i]);
    release_those_that_can_move(engine, engine->stuck);
    for (size_t i = 0; i < count; i++)
        if (engine->stuck[i]) fail_deadlocked(engine, engine->stuck, i);
    if (engine->model->has_operations) engine->operation_calls->check_blocking(engine);
}
