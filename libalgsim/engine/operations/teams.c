/* A centre's `free_teams` are those that may be free, and a team's `ready_centres` those that may
 * be ready. One is dropped only when it is looked at and found wanting, and the other side puts it
 * back when that changes. So an event costs about the same with any number of teams or centres.
 * Neighbours with the same teams, or the same centres, share one such set. */
#include "engine/operations/teams.h"

#include "engine/centre.h"
#include "engine/customer.h"
#include "engine/operations/waiting.h"
#include "engine/selector.h"

Skill *teams_find_free(CentreState *centre, int64_t width) {
    Operations *operations = centre->operations;
    while (operations->free_teams->count) {
        Skill *skill = &operations->skills[index_set_lowest(operations->free_teams)];
        if (skill->staff->free > 0) {
            for (; skill < operations->skills + operations->skill_count; skill++)
                if (skill->staff->free >= width) return skill;
            return NULL;
        }
        index_set_remove(operations->free_teams, skill->place_at_centre);
        skill->next_at_team = skill->staff->operations->dropped;
        skill->staff->operations->dropped = skill;
    }
    return NULL;
}

/* The oldest wait at a centre only moves forward, so a key that is out of date is too low. */
static int64_t key_in_team(const Skill *skill) {
    return skill->staff->operations->takes_oldest ? waiting_since(skill->centre->operations) : 0;
}

static void offer_to_team(Engine *engine, Skill *skill) {
    heap_push(skill->staff->operations->ready_centres, &engine->arena,
              (HeapEntry){key_in_team(skill), skill->place_in_team, &skill->in_team});
}

void teams_note_ready(Engine *engine, CentreState *centre) {
    for (Skill *skill = centre->operations->dropped; skill; skill = skill->next_at_centre)
        offer_to_team(engine, skill);
    centre->operations->dropped = NULL;
}

static void note_free(Engine *engine, CentreState *team) {
    for (Skill *skill = team->operations->dropped; skill; skill = skill->next_at_team)
        index_set_add(skill->centre->operations->free_teams, &engine->arena,
                      skill->place_at_centre);
    team->operations->dropped = NULL;
}

/* The centre that the team serves next, or NULL. Those whose next customer needs more servers than
 * are free are passed over. */
static Skill *find_ready(Engine *engine, CentreState *team) {
    Skill *first = team->operations->served.items[0];
    const Operations *only = team->operations->served.count == 1 ? first->centre->operations : NULL;
    if (only && !(only->traits & (TRAIT_TOGETHER | TRAIT_WIDTHS)))
        return link_is_empty(&only->by_age) ? NULL : first;
    Heap *candidates = team->operations->ready_centres;
    Skill *found = NULL, *passed = NULL;
    while (candidates->count && !found) {
        Skill *skill = CONTAINER_OF(candidates->items->node, Skill, in_team);
        Operations *operations = skill->centre->operations;
        Skill **list = &operations->dropped;
        if (waiting_is_ready(engine, skill->centre, operations->traits) && !operations->reserved) {
            if (candidates->count > 1 && key_in_team(skill) != candidates->items->key) {
                heap_remove(candidates, 0);
                offer_to_team(engine, skill);
                continue;
            }
            if (waiting_width(engine, skill->centre, operations->traits) <= team->free) {
                found = skill;
                continue;
            }
            list = &passed;
        }
        heap_remove(candidates, 0);
        skill->next_at_centre = *list;
        *list = skill;
    }
    for (; passed; passed = passed->next_at_centre) offer_to_team(engine, passed);
    return found ? team->operations->served.items[found->place_in_team] : NULL;
}

void teams_tell_centres(CentreState *team) {
    Operations *own = team->operations;
    int64_t more = ticks_min(team->allowed, ALGSIM_MAX_SERVERS) - own->on_shift,
            working = (team->allowed > team->repair.level) - own->working_teams;
    if (!more && !working) return;
    own->on_shift += more;
    own->working_teams += working;
    LIST_EACH (skill, own->served) {
        CentreState *centre = (*skill)->centre;
        centre->operations->on_shift += more;
        centre->operations->working_teams += working;
        centre->allowed = centre->operations->working_teams ? centre->operations->on_shift : 0;
        selector_update(centre);
    }
}

void teams_dispatch(Engine *engine, CentreState *team) {
    for (Skill *skill; team->free > 0 && (skill = find_ready(engine, team));)
        skill->centre->operations->start_next(engine, skill);
    if (team->free > 0) note_free(engine, team);
    if (team->features & FEATURE_SHIFTS) servers_update_duty(engine, team);
}

int64_t operations_idle_servers(const CentreState *centre) {
    int64_t idle = 0;
    for (size_t i = 0; i < centre->operations->skill_count; i++) {
        int64_t free = centre->operations->skills[i].staff->free;
        if (free > 0) idle += free;
    }
    return idle;
}

int64_t operations_servers_in_use(const CentreState *team) { return team->operations->in_use; }

const CentreState *operations_served(const CentreState *team, size_t place) {
    return team->operations->served.items[place]->centre;
}

int64_t operations_width(const Engine *engine, const Customer *customer) {
    return job_of(engine, customer)->width;
}

size_t operations_team_of(const Engine *engine, const Customer *customer) {
    const Job *job = job_of(engine, job_of(engine, customer)->leader);
    bool has_team = job->skill && job->skill->staff->features & FEATURE_TEAM;
    return has_team ? (size_t)(job->skill->staff - engine->teams) + 1 : 0;
}

void operations_trace_team(Engine *engine, TraceKind kind, const CentreState *team,
                           int64_t server) {
    LIST_EACH (skill, team->operations->served)
        customer_trace_team(engine, kind, (*skill)->centre, NULL,
                            server ? (*skill)->first_server + server : 0,
                            (size_t)(team - engine->teams) + 1);
}

bool operations_awaits_server(const Engine *engine, const CentreState *centre) {
    const Operations *operations = centre->operations;
    if (!waiting_is_ready(engine, centre, operations->traits)) return false;
    int64_t width = waiting_width(engine, centre, operations->traits);
    for (size_t i = 0; i < operations->skill_count; i++) {
        const CentreState *staff = operations->skills[i].staff;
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
    for (size_t i = 0; i < centre->operations->skill_count; i++) {
        const CentreState *staff = centre->operations->skills[i].staff;
        int64_t blocked = staff == centre ? staff->operations->in_use : staff->visits.blocked.level;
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
        LIST_EACH (skill, engine->teams[team - 1].operations->served)
            changed |= clear(&stuck[centre_index(engine, (*skill)->centre)]);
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
