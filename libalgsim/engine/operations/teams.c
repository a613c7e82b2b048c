/* A centre keeps the set of its teams that may be free, and a team that of its centres that may be
 * ready. One is dropped only when it is looked at and found wanting, and puts itself back when that
 * changes. So an event costs about the same with any number of teams or centres. */
#include "engine/operations/teams.h"

#include "engine/centre.h"
#include "engine/customer.h"
#include "engine/operations/waiting.h"
#include "engine/selector.h"

static size_t place_of(const Candidate *candidate) {
    return (size_t)(candidate - candidate->among->items);
}

CentreState *teams_find_free(CentreState *centre, int64_t width) {
    Candidates *teams = centre->operations->candidates;
    while (teams->free.count) {
        size_t place = index_set_lowest(&teams->free);
        if (teams->items[place].who->free > 0) {
            while (place < teams->count && teams->items[place].who->free < width) place++;
            return place < teams->count ? teams->items[place].who : NULL;
        }
        index_set_remove(&teams->free, place);
        teams_drop(&teams->items[place]);
    }
    return NULL;
}

/* The oldest wait at a centre only moves forward, so a key that is out of date is too low. */
static int64_t key_of(const Candidate *centre) {
    return centre->among->takes_oldest ? waiting_since(centre->who->operations) : 0;
}

static void offer(Engine *engine, Candidate *centre) {
    heap_push(&centre->among->ready, &engine->arena,
              (HeapEntry){key_of(centre), (int64_t)place_of(centre), &centre->node});
}

void teams_note_ready(Engine *engine, CentreState *centre) {
    for (Candidate *own = centre->operations->dropped; own; own = own->next_dropped)
        offer(engine, own);
    centre->operations->dropped = NULL;
}

static void note_free(Engine *engine, CentreState *team) {
    for (Candidate *own = team->operations->dropped; own; own = own->next_dropped)
        index_set_add(&own->among->free, &engine->arena, place_of(own));
    team->operations->dropped = NULL;
}

/* Centres whose next customer needs more servers than are free are passed over. */
static __attribute__((noinline)) CentreState *search_ready(Engine *engine,
                                                           const CentreState *team) {
    Heap *ready = &team->operations->candidates->ready;
    Candidate *found = NULL, *passed = NULL;
    while (ready->count && !found) {
        Candidate *first = CONTAINER_OF(ready->items->node, Candidate, node);
        const Operations *operations = first->who->operations;
        if (!waiting_is_ready(engine, first->who, operations->traits) || operations->reserved) {
            heap_remove(ready, 0);
            teams_drop(first);
        } else if (ready->count > 1 && key_of(first) != ready->items->key) {
            heap_remove(ready, 0);
            offer(engine, first);
        } else if (waiting_width(engine, first->who, operations->traits) <= team->free) {
            found = first;
        } else {
            heap_remove(ready, 0);
            first->next_dropped = passed;
            passed = first;
        }
    }
    for (; passed; passed = passed->next_dropped) offer(engine, passed);
    return found ? found->who : NULL;
}

/* The centre that the team serves next, or NULL. */
static inline CentreState *find_ready(Engine *engine, const CentreState *team) {
    const Candidates *centres = team->operations->candidates;
    CentreState *first = centres->items->who;
    if (centres->count > 1 || first->operations->traits & (TRAIT_TOGETHER | TRAIT_WIDTHS))
        return search_ready(engine, team);
    return link_is_empty(&first->operations->by_age) ? NULL : first;
}

void teams_tell_centres(CentreState *team) {
    Operations *own = team->operations;
    int64_t more = ticks_min(team->allowed, ALGSIM_MAX_SERVERS) - own->on_shift,
            working = (team->allowed > team->repair.level) - own->working_teams;
    if (!more && !working) return;
    own->on_shift += more;
    own->working_teams += working;
    LIST_EACH (served, *own->candidates) {
        CentreState *centre = served->who;
        centre->operations->on_shift += more;
        centre->operations->working_teams += working;
        centre->allowed = centre->operations->working_teams ? centre->operations->on_shift : 0;
        selector_update(centre);
    }
}

void teams_dispatch(Engine *engine, CentreState *team) {
    for (CentreState *centre; team->free > 0 && (centre = find_ready(engine, team));)
        centre->operations->start_next(engine, centre, team);
    if (team->free > 0) note_free(engine, team);
    if (team->features & FEATURE_SHIFTS) servers_update_duty(engine, team);
}

int64_t operations_idle_servers(const CentreState *centre) {
    int64_t idle = 0;
    LIST_EACH (staff, *centre->operations->candidates)
        if (staff->who->free > 0) idle += staff->who->free;
    return idle;
}

int64_t operations_servers_in_use(const CentreState *team) { return team->operations->in_use; }

const CentreState *operations_served(const CentreState *team, size_t place) {
    return team->operations->candidates->items[place].who;
}

int64_t operations_width(const Engine *engine, const Customer *customer) {
    return job_of(engine, customer)->width;
}

size_t operations_team_of(const Engine *engine, const Customer *customer) {
    const Job *job = job_of(engine, job_of(engine, customer)->leader);
    bool has_team = job->staff && job->staff->features & FEATURE_TEAM;
    return has_team ? (size_t)(job->staff - engine->teams) + 1 : 0;
}

void operations_trace_team(Engine *engine, TraceKind kind, const CentreState *team,
                           int64_t server) {
    LIST_EACH (served, *team->operations->candidates) {
        const Candidate *own =
            &served->who->operations->candidates->items[team_place(engine, served->who, team)];
        customer_trace_team(engine, kind, served->who, NULL,
                            server ? own->first_server + server : 0,
                            (size_t)(team - engine->teams) + 1);
    }
}

bool operations_awaits_server(const Engine *engine, const CentreState *centre) {
    const Operations *operations = centre->operations;
    if (!waiting_is_ready(engine, centre, operations->traits)) return false;
    int64_t width = waiting_width(engine, centre, operations->traits);
    LIST_EACH (candidate, *operations->candidates) {
        const CentreState *staff = candidate->who;
        if (servers_still_to_come(staff) - staff->operations->in_use >= width) return true;
    }
    return false;
}

/* Whether only a blocked customer's leaving, here or at a fellow centre, could open a place. */
static bool depends_on_blocked(const Engine *engine, const CentreState *centre) {
    if (link_is_empty(&centre->entrants) || centre->impatient || centre->serving > centre->blocked)
        return false;
    if (centre->present == centre->blocked) return true;
    if (centre->features & FEATURE_JOCKEYING) return false;
    if (!centre->operations)
        return !centre->sharing && centre->blocked >= servers_still_to_come(centre);
    int64_t width = link_is_empty(&centre->operations->by_age)
                        ? 1
                        : waiting_width(engine, centre, centre->operations->traits);
    LIST_EACH (candidate, *centre->operations->candidates) {
        const CentreState *staff = candidate->who;
        int64_t blocked =
            staff->operations->in_use - (staff == centre ? 0 : staff->visits.busy.level);
        if (servers_still_to_come(staff) - blocked >= width) return false;
    }
    return true;
}

static bool clear(bool *flag) {
    bool was_set = *flag;
    *flag = false;
    return was_set;
}

/* For a customer who will get its place. True if some centre turns out not to be stuck. */
static bool release_behind(const Engine *engine, const Customer *entrant, bool *stuck) {
    const CentreState *origin = entrant->visits->centre;
    bool changed = clear(&stuck[centre_index(engine, origin)]);
    size_t team = origin->operations ? operations_team_of(engine, entrant) : 0;
    if (team)
        LIST_EACH (served, engine->model->teams.items[team - 1].served)
            changed |= clear(&stuck[*served]);
    return changed;
}

void operations_check_blocking(Engine *engine) {
    size_t count = engine->model->centres.count;
    bool *stuck = engine->stuck;
    for (size_t i = 0; i < count; i++) stuck[i] = depends_on_blocked(engine, &engine->centres[i]);
    for (bool changed = true; clear(&changed);)
        for (size_t i = count; i-- > 0;)
            LINK_EACH (const Customer, entrant, &engine->centres[i].entrants)
                if (!stuck[i] && entrant->visits) changed |= release_behind(engine, entrant, stuck);
    for (size_t i = 0; i < count; i++) {
        const Centre *spec = engine->centres[i].spec;
        if (!stuck[i] || !spec->is_operated) continue;
        FAIL(
            engine->sim, spec->line,
            "impasse por bloqueio no instante %.10g: '%s' está cheio, e quem poderia atendê-lo, de "
            "'%s', está bloqueado à espera de lugar; aumente uma capacidade ou use quando_cheio "
            "perde",
            "deadlock through blocking at time %.10g: '%s' is full, and those of '%s' who could "
            "serve it are blocked, waiting for a place; raise a capacity or use quando_cheio perde",
            engine_time(engine, engine->now), spec->name,
            spec->teams.count ? engine->model->teams.items[spec->teams.items[0]].name : spec->name);
    }
}
