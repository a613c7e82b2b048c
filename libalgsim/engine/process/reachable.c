#include "engine/process/reachable.h"

#include "engine/operations/operations.h"
#include "engine/process/actors.h"
#include "engine/process/joins.h"
#include "engine/process/messages.h"
#include "engine/process/process.h"
#include "engine/servers.h"

#include <stdlib.h>

typedef struct ReleaseSearch {
    const Engine *engine;
    Arena arena;
    bool *can_run;
    LIST(const Process *) pending;
    /* What has been released already. */
    bool *semaphores, *declarations, *teams, network, all;
    int64_t *held, *held_in_team; /* the servers that processes hold, by centre and by team */
    /* Those who wait at each centre, for each process's actor, and for conditions: chains of 1 + a
     * process's index. */
    uint32_t *at_centre, *behind, awaiting, *next;
} ReleaseSearch;

static void mark(ReleaseSearch *search, const Process *process) {
    if (search->can_run[process->index]) return;
    search->can_run[process->index] = true;
    ARENA_PUSH(&search->arena, search->pending, process);
}

static void mark_list(ReleaseSearch *search, const Link *waiters) {
    LINK_EACH (const Process, waiter, waiters) mark(search, waiter);
}

static void mark_chain(ReleaseSearch *search, uint32_t *first) {
    for (; *first; *first = search->next[*first - 1])
        mark(search, search->engine->processes->all.items[*first - 1]);
}

static void add_to_chain(ReleaseSearch *search, uint32_t *first, const Process *process) {
    search->next[process->index] = *first;
    *first = process->index + 1;
}

static bool first_time(bool *done) { return !*done && (*done = true); }

static void release_semaphore(ReleaseSearch *search, size_t index) {
    if (first_time(&search->semaphores[index]))
        mark_list(search, &search->engine->processes->semaphores[index].waiters);
}

static void release_declared(ReleaseSearch *search, const Declaration *declared) {
    for (size_t i = declared->first; i < declared->first + declared->count; i++) {
        if (declared->kind == DECLARED_SEMAPHORE) {
            release_semaphore(search, i);
        } else {
            mark_list(search, &search->engine->processes->channels[i].receivers);
            mark_list(search, &search->engine->processes->channels[i].senders);
        }
    }
}

static void release(ReleaseSearch *search, const int64_t *releases);

static void run_network(ReleaseSearch *search) {
    if (first_time(&search->network)) release(search, search->engine->sim->program->releases);
}

static void release(ReleaseSearch *search, const int64_t *releases) {
    for (search->all |= !releases; !search->all && *releases != ALGSIM_NO_NAME; releases++) {
        if (*releases == ALGSIM_RELEASES_ALL)
            search->all = true;
        else if (*releases == ALGSIM_RELEASES_NETWORK)
            run_network(search);
        else if (*releases == ALGSIM_RELEASES_CONDITIONS)
            mark_chain(search, &search->awaiting);
        else if (first_time(&search->declarations[*releases]))
            release_declared(search, &search->engine->model->declarations.items[*releases]);
    }
}

static size_t team_of(const Engine *engine, const Customer *holder) {
    return holder->visits->centre->operations ? operations_team_of(engine, holder) : 0;
}

static void release_server(ReleaseSearch *search, const Customer *holder) {
    const Engine *engine = search->engine;
    size_t team = team_of(engine, holder);
    mark_chain(search, &search->at_centre[centre_index(engine, holder->visits->centre)]);
    if (team && first_time(&search->teams[team - 1]))
        LIST_EACH (served, engine->model->teams.items[team - 1].served)
            mark_chain(search, &search->at_centre[*served]);
}

static void follow(ReleaseSearch *search, const Process *process) {
    const Engine *engine = search->engine;
    release(search, process->type->releases);
    for (const Customer *holder = process->servers; holder; holder = (Customer *)holder->link.next)
        release_server(search, holder);
    mark_chain(search, &search->behind[process->index]);
    const Belongings *belongings = process->belongings;
    if (!belongings) return;
    mark_list(search, &belongings->joiners);
    LINK_EACH (const AwaitedTask, contender, &belongings->contenders)
        mark(search, contender->waiter);
    if (belongings->customer) run_network(search);

    for (const Taken *taken = belongings->taken; taken; taken = taken->next)
        release_semaphore(search, (size_t)(taken->semaphore - engine->processes->semaphores));
    search->all |= belongings->took_too_many;
}

/* Where processes hold so many servers that the customer can never have enough, only they can free
 * one. */
static bool is_held_up(const ReleaseSearch *search, const CentreState *centre,
                       const Customer *customer) {
    const Engine *engine = search->engine;
    int64_t held = search->held[centre_index(engine, centre)];
    if (centre->leaving) return false;
    if (!centre->operations)
        return held == centre_serving(centre) && held >= servers_still_to_come(centre);
    /* It may yet be pushed out, or served in a batch that has begun. */
    if (centre->spec->pushes_out || (customer->visits && customer->begun)) return false;
    int64_t width = customer->visits ? operations_width(engine, customer) : 1;
    LIST_EACH (team, centre->spec->teams)
        if (servers_still_to_come(&engine->teams[*team]) - search->held_in_team[*team] >= width)
            return false;
    return centre->spec->teams.count || (servers_still_to_come(centre) - held < width &&
                                         !(centre->features & FEATURE_JOCKEYING));
}

static void count_held(ReleaseSearch *search, const Customer *holder) {
    const Engine *engine = search->engine;
    const CentreState *centre = holder->visits->centre;
    int64_t width = centre->operations ? operations_width(engine, holder) : 1;
    size_t team = team_of(engine, holder);
    search->held[centre_index(engine, centre)] += width;
    if (team) search->held_in_team[team - 1] += width;
}

static bool waits_for_others(const ReleaseSearch *search, const Process *process) {
    /* Any message may make an idle actor accept it. */
    if (process->activity == ACTIVITY_IN_MAILBOX) return actors_handler_ahead(process);
    if (process->activity != ACTIVITY_AT_CENTRE)
        return process->activity >= ACTIVITY_JOINING && process->activity != ACTIVITY_RETESTING &&
               !process->slot;
    const CentreState *centre = &search->engine->centres[process->value];
    const Customer *customer = process->object;
    bool may_leave = customer->visits ? customer->slot != 0 : centre->impatient > 0;
    return !may_leave && !centre->sharing && is_held_up(search, centre, customer);
}

static bool network_has_events(const Engine *engine) {
    const EventList *events = &engine->events;
    for (const EventKey *leaf = events->tree + events->room; leaf < events->tree + 2 * events->room;
         leaf++)
        if (leaf->time != TICKS_NEVER && event_kind(*leaf) < EVENT_WAKE) return true;
    return false;
}

bool *reachable_processes(const Engine *engine) {
    const Model *model = engine->model;
    size_t count = engine->processes->all.count;
    ReleaseSearch search = {.engine = engine, .can_run = memory_zeroed(count, sizeof(bool))};
    search.semaphores = NEW_ARRAY(&search.arena, bool, model->semaphore_count);
    search.declarations = NEW_ARRAY(&search.arena, bool, model->declarations.count);
    search.at_centre = NEW_ARRAY(&search.arena, uint32_t, model->centres.count);
    search.behind = NEW_ARRAY(&search.arena, uint32_t, count);
    search.next = NEW_ARRAY(&search.arena, uint32_t, count);
    search.teams = NEW_ARRAY(&search.arena, bool, model->teams.count);
    search.held = NEW_ARRAY(&search.arena, int64_t, model->centres.count);
    search.held_in_team = NEW_ARRAY(&search.arena, int64_t, model->teams.count);
    LIST_EACH (process, engine->processes->all)
        for (const Customer *holder = (*process)->servers; holder;
             holder = (Customer *)holder->link.next)
            count_held(&search, holder);

    LIST_EACH (each, engine->processes->all) {
        const Process *process = *each;
        if (process->activity == ACTIVITY_ENDED) continue;
        if (!waits_for_others(&search, process))
            mark(&search, process);
        else if (process->activity == ACTIVITY_IN_MAILBOX)
            add_to_chain(&search, &search.behind[actors_handler_ahead(process)->index], process);
        else if (process->activity == ACTIVITY_AT_CENTRE ||
                 process->activity == ACTIVITY_SIGNALLING)
            add_to_chain(&search, &search.at_centre[process->value], process);
        else if (process->activity == ACTIVITY_AWAITING ||
                 process->activity == ACTIVITY_ON_CONDITION)
            add_to_chain(&search, &search.awaiting, process);
    }
    if (network_has_events(engine)) run_network(&search);
    while (search.pending.count && !search.all)
        follow(&search, search.pending.items[--search.pending.count]);

    if (search.all) memset(search.can_run, true, count);
    arena_free(&search.arena);
    return search.can_run;
}
