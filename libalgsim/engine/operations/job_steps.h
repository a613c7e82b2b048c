/* A job taking its servers, working on them and freeing them. At an operated centre,
 * ClassAtCentre.busy and .blocked count servers, and .stranded the customers who are not waiting.
 * The steps take the centre's traits and are always inlined, as those of centre_steps.h do with its
 * features. */
#ifndef ENGINE_OPERATIONS_JOB_STEPS_H
#define ENGINE_OPERATIONS_JOB_STEPS_H

#include "engine/centre_steps.h"
#include "engine/operations/job.h"

/* Those served together take the longest of their servicos. Each is drawn once, unless it reads the
 * customer: in a batch it is then evaluated for each member, and in an assembly for the first. */
Ticks job_draw_longest(Engine *engine, CentreState *centre, Customer *leader);
/* One who changes to staff with another servico keeps the share that is done. */
void job_change_demand(Engine *engine, CentreState *centre, Customer *leader, Job *job,
                       ValueSampler *sampler);
void job_start(Engine *engine, CentreState *centre, CentreState *staff, Customer *leader);
/* The work done since the leader last started. A slice spends its switching time first. */
Ticks job_progress(const Engine *engine, const Customer *leader);

#define EACH_MEMBER(member, engine, leader, traits)                                                \
    for (Customer *member = (leader); member; member = next_member(engine, member, leader, traits))

ALWAYS_INLINE Customer *next_member(const Engine *engine, const Customer *member,
                                    const Customer *leader, unsigned traits) {
    Customer *next = traits & TRAIT_TOGETHER ? job_of(engine, member)->next : NULL;
    return next == leader ? NULL : next;
}

/* The features that tell the steps of centre_steps.h how to record a visit here. */
enum { RECORDED = FEATURE_CLASSES | FEATURE_IN_PIECES };

ALWAYS_INLINE void move_level(TimeIntegral *integral, Ticks now, int64_t change) {
    if (change == 1)
        integral_raise(integral, now);
    else if (change == -1)
        integral_lower(integral, now);
    else
        integral_move(integral, now, change);
}

/* Counts servers as busy or blocked, by the job's state, at its centre and in its team. */
ALWAYS_INLINE void count_servers(Engine *engine, Customer *leader, const Job *job, int64_t change,
                                 unsigned traits) {
    bool is_blocked = traits & TRAIT_RARE_FEATURES && job->state == JOB_FINISHED;
    ClassAtCentre *visits = leader->visits;
    move_level(is_blocked ? &visits->blocked : &visits->busy, engine->now, change);
    if (!(traits & TRAIT_TEAMS)) return;
    visits = &job->staff->visits;
    move_level(is_blocked ? &visits->blocked : &visits->busy, engine->now, change);
}

ALWAYS_INLINE void use_servers(Engine *engine, Customer *leader, const Job *job, int64_t sign,
                               unsigned traits) {
    CentreState *staff = job->staff;
    int64_t working = traits & (TRAIT_WIDTHS | TRAIT_RARE_FEATURES) ? job->working : 1;
    staff->free -= sign * working;
    staff->operations->in_use += sign * (traits & TRAIT_WIDTHS ? job->width : 1);
    if (traits & TRAIT_TEAMS) staff->serving = staff->operations->in_use;
    count_servers(engine, leader, job, sign * working, traits);
}

#define EACH_SERVER(server, job, traits)                                                           \
    for (Server *server = (traits)&TRAIT_NUMBERED ? (job)->servers : NULL; server;                 \
         server = (traits)&TRAIT_WIDTHS ? server->next : NULL)

ALWAYS_INLINE void take_servers(Engine *engine, Customer *leader, Job *job, CentreState *staff,
                                unsigned traits) {
    job->staff = staff;
    job->state = JOB_SETTING_UP;
    job->working = job->width;
    use_servers(engine, leader, job, 1, traits);
    Server **last = &job->servers;
    bool is_numbered = traits & TRAIT_NUMBERED && staff->features & FEATURE_NUMBERED;
    for (int32_t i = 0; is_numbered && i < (traits & TRAIT_WIDTHS ? job->width : 1); i++) {
        *last = servers_take(engine, staff, leader);
        last = &(*last)->next;
    }
    *last = NULL;
}

ALWAYS_INLINE void free_servers(Engine *engine, Customer *leader, const Job *job, unsigned traits) {
    use_servers(engine, leader, job, -1, traits);
    EACH_SERVER (server, job, traits) servers_put_back(engine, server);
}

/* Has the servers work for so long. */
ALWAYS_INLINE void run_for(Engine *engine, Customer *leader, const Job *job, Ticks length,
                           unsigned traits) {
    leader->slot = events_add(&engine->events, engine->now + length, EVENT_END, leader);
    EACH_SERVER (server, job, traits)
        if (server->centre->spec->wears) servers_start_wear(engine, server, length);
}

ALWAYS_INLINE void stop_wear(Engine *engine, const Customer *leader, const Job *job,
                             unsigned traits) {
    EACH_SERVER (server, job, traits)
        if (server->centre->spec->wears)
            servers_stop_wear(engine, server, engine->now - leader->since);
}

static inline ValueSampler *service_for(const Engine *engine, const CentreState *staff,
                                        const Customer *customer) {
    const CentreState *centre = customer->visits->centre;
    ValueSampler ***by_team = centre->operations->services,
                 **by_class = by_team ? by_team[team_place(engine, centre, staff)] : NULL;
    return by_class ? by_class[customer->visits - centre->classes] : customer->visits->service;
}

ALWAYS_INLINE Ticks draw_service(Engine *engine, CentreState *centre, Customer *leader,
                                 const Job *job, ValueSampler *sampler, unsigned traits) {
    bool may_differ = traits & TRAIT_TOGETHER && job->size > 1 &&
                      (centre->class_count > 1 || sampler->stream.next == sampler->stream.end);
    return may_differ ? job_draw_longest(engine, centre, leader)
                      : sampler_ticks(engine, sampler, &centre->owner, leader);
}

ALWAYS_INLINE void draw_demand(Engine *engine, CentreState *centre, Customer *leader, Job *job,
                               ValueSampler *sampler, unsigned traits) {
    bool is_given = traits & TRAIT_RARE_FEATURES && job->brings_work;
    if (!(traits & (TRAIT_NUMBERED | TRAIT_RARE_FEATURES)) || !job->drawn_from)
        job->demand = leader->remaining = leader->work =
            is_given ? leader->work : draw_service(engine, centre, leader, job, sampler, traits);
    else if (job->drawn_from != sampler && !is_given)
        job_change_demand(engine, centre, leader, job, sampler);
    job->drawn_from = sampler;
}

ALWAYS_INLINE void start_work(Engine *engine, CentreState *centre, Customer *leader, Job *job,
                              unsigned traits) {
    unsigned features = features_within(centre, traits);
    job->state = JOB_WORKING;
    leader->since = engine->now;
    EACH_SERVER (server, job, traits) {
        server->has_served = true;
        server->last_class = leader->class_id;
    }
    EACH_MEMBER (member, engine, leader, traits) {
        member->started = ticks_min(member->started, engine->now);
        integral_raise(&member->visits->stranded, engine->now);
    }
    if (hand_to_holder(engine, leader, features)) return;
    draw_demand(engine, centre, leader, job,
                traits & TRAIT_TEAMS ? service_for(engine, job->staff, leader)
                                     : leader->visits->service,
                traits);
    Ticks length = leader->remaining;
    if (features & FEATURE_SLICED)
        length = ticks_min(length, centre->quantum) + centre->switch_time;
    if (features & FEATURE_PREEMPTS)
        discipline_add_running(engine, leader->visits->queue, leader, centre->features);
    run_for(engine, leader, job, length, traits);
}

ALWAYS_INLINE Ticks setup_time(Engine *engine, CentreState *centre, Customer *leader,
                               const Job *job, unsigned traits) {
    EACH_SERVER (server, job, traits) {
        if (server->last_class == leader->class_id || !server->has_served) continue;
        ValueSampler *setup = class_operations(leader->visits)->setup;
        return setup ? sampler_ticks(engine, setup, &centre->owner, leader) : 0;
    }
    return 0;
}

ALWAYS_INLINE void start_job(Engine *engine, CentreState *centre, CentreState *staff,
                             Customer *leader, unsigned traits) {
    unsigned features = features_within(centre, traits);
    Job *job = job_of(engine, leader);
    take_servers(engine, leader, job, staff, traits);
    centre->serving += traits & TRAIT_TOGETHER ? job->size : 1;
    EACH_MEMBER (member, engine, leader, traits) {
        member->begun = true;
        if (features & FEATURE_PATIENCE) {
            centre->impatient -= member->slot != 0;
            events_cancel(&engine->events, &member->slot);
        }
        if (!(features & FEATURE_TRACED) || !job->servers) continue;
        member->server = job->servers->number +
                         (traits & TRAIT_TEAMS ? centre->operations->candidates
                                                     ->items[team_place(engine, centre, staff)]
                                                     .first_server
                                               : 0);
        trace(engine, TRACE_START, member, true, features);
    }
    Ticks setup = setup_time(engine, centre, leader, job, traits);
    if (!setup) {
        start_work(engine, centre, leader, job, traits);
        return;
    }
    leader->since = engine->now;
    run_for(engine, leader, job, setup, traits);
}

#endif
