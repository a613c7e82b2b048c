/* A job from its arrival to its departure. At an operated centre, ClassAtCentre.busy and .blocked
 * count servers, and .stranded the customers who are not waiting. The usual steps take the centre's
 * traits and are always inlined, as those of centre_steps.h do with its features. */
#include "engine/operations/jockeying.h"
#include "engine/operations/teams.h"
#include "engine/operations/waiting.h"
#include "engine/routing_steps.h"
#include "model/rules.h"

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
    visits = &job->skill->staff->visits;
    move_level(is_blocked ? &visits->blocked : &visits->busy, engine->now, change);
}

ALWAYS_INLINE void use_servers(Engine *engine, Customer *leader, const Job *job, int64_t sign,
                               unsigned traits) {
    CentreState *staff = job->skill->staff;
    int64_t working = traits & (TRAIT_WIDTHS | TRAIT_RARE_FEATURES) ? job->working : 1;
    staff->free -= sign * working;
    staff->operations->in_use += sign * (traits & TRAIT_WIDTHS ? job->width : 1);
    if (traits & TRAIT_TEAMS) staff->serving = staff->operations->in_use;
    count_servers(engine, leader, job, sign * working, traits);
}

#define EACH_SERVER(server, job, traits)                                                           \
    for (Server *server = (traits)&TRAIT_NUMBERED ? (job)->servers : NULL; server;                 \
         server = (traits)&TRAIT_WIDTHS ? server->next : NULL)

ALWAYS_INLINE void take_servers(Engine *engine, Customer *leader, Job *job, Skill *skill,
                                unsigned traits) {
    job->skill = skill;
    job->state = JOB_SETTING_UP;
    job->working = job->width;
    use_servers(engine, leader, job, 1, traits);
    Server **last = &job->servers;
    bool is_numbered = traits & TRAIT_NUMBERED && skill->staff->features & FEATURE_NUMBERED;
    for (int32_t i = 0; is_numbered && i < (traits & TRAIT_WIDTHS ? job->width : 1); i++) {
        *last = servers_take(engine, skill->staff, leader);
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

static inline ValueSampler *service_for(const Skill *skill, const Customer *customer) {
    return skill->services ? skill->services[customer->visits - skill->centre->classes]
                           : customer->visits->service;
}

/* Those served together take the longest of their servicos. Each is drawn once, unless it reads the
 * customer: in a batch it is then evaluated for each member, and in an assembly for the first. */
static Ticks draw_longest(Engine *engine, CentreState *centre, Customer *leader) {
    Operations *operations = centre->operations;
    const Skill *skill = job_of(engine, leader)->skill;
    Ticks longest = 0;
    operations->drawn.count = 0;
    EACH_MEMBER (member, engine, leader, TRAIT_TOGETHER) {
        ValueSampler *sampler = service_for(skill, member);
        bool is_drawn = false;
        LIST_EACH (drawn, operations->drawn) is_drawn |= *drawn == sampler;
        if (is_drawn) continue;
        engine->has_read_customer = false;
        longest = ticks_max(longest, sampler_ticks(engine, sampler, &centre->owner, member));
        if (!engine->has_read_customer || operations->first_part)
            ARENA_PUSH(&engine->arena, operations->drawn, sampler);
    }
    return longest;
}

ALWAYS_INLINE Ticks draw_service(Engine *engine, CentreState *centre, Customer *leader,
                                 const Job *job, ValueSampler *sampler, unsigned traits) {
    bool may_differ = traits & TRAIT_TOGETHER && job->size > 1 &&
                      (centre->class_count > 1 || sampler->stream.next == sampler->stream.end);
    return may_differ ? draw_longest(engine, centre, leader)
                      : sampler_ticks(engine, sampler, &centre->owner, leader);
}

/* One who changes to staff with another servico keeps the share that is done. */
static void change_demand(Engine *engine, CentreState *centre, Customer *leader, Job *job,
                          ValueSampler *sampler) {
    Ticks demand = draw_service(engine, centre, leader, job, sampler, TRAIT_TOGETHER),
          left = demand;
    if (job->demand) left = (Ticks)((__int128)demand * leader->remaining / job->demand);
    leader->work += left - leader->remaining;
    leader->remaining = left;
    job->demand = demand;
}

ALWAYS_INLINE void draw_demand(Engine *engine, CentreState *centre, Customer *leader, Job *job,
                               ValueSampler *sampler, unsigned traits) {
    bool is_given = traits & TRAIT_RARE_FEATURES && job->brings_work;
    if (!(traits & (TRAIT_NUMBERED | TRAIT_RARE_FEATURES)) || !job->drawn_from)
        job->demand = leader->remaining = leader->work =
            is_given ? leader->work : draw_service(engine, centre, leader, job, sampler, traits);
    else if (job->drawn_from != sampler && !is_given)
        change_demand(engine, centre, leader, job, sampler);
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
                traits & TRAIT_TEAMS ? service_for(job->skill, leader) : leader->visits->service,
                traits);
    Ticks length = leader->remaining;
    if (features & FEATURE_SLICED)
        length = ticks_min(length, centre->quantum) + centre->switch_time;
    if (features & FEATURE_PREEMPTS) discipline_note_start(engine, centre, leader);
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

ALWAYS_INLINE void start_job(Engine *engine, Skill *skill, Customer *leader, unsigned traits) {
    CentreState *centre = skill->centre;
    unsigned features = features_within(centre, traits);
    Job *job = job_of(engine, leader);
    take_servers(engine, leader, job, skill, traits);
    centre->serving += traits & TRAIT_TOGETHER ? job->size : 1;
    EACH_MEMBER (member, engine, leader, traits) {
        member->begun = true;
        if (features & FEATURE_PATIENCE) {
            centre->impatient -= member->slot != 0;
            events_cancel(&engine->events, &member->slot);
        }
        if (!(features & FEATURE_TRACED) || !job->servers) continue;
        member->server = skill->first_server + job->servers->number;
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

static void start_any_job(Engine *engine, Skill *skill, Customer *leader) {
    start_job(engine, skill, leader, skill->centre->operations->traits);
}

static Customer *take_any(Engine *engine, CentreState *centre) {
    return waiting_take(engine, centre, centre->operations->traits);
}

/* The work done since the leader last started. A slice spends its switching time first. */
static Ticks progress_of(const Engine *engine, const Customer *leader) {
    return job_of(engine, leader)->state == JOB_WORKING
               ? ticks_max(engine->now - leader->since - leader->visits->centre->switch_time, 0)
               : 0;
}

Ticks operations_wait_so_far(const Engine *engine, const Customer *customer) {
    const Customer *leader = job_of(engine, customer)->leader;
    Ticks done = job_of(engine, leader)->drawn_from ? leader->work - leader->remaining : 0;
    return engine->now - customer->arrived - done - progress_of(engine, leader);
}

/* Takes an unfinished job off its servers. */
static void suspend(Engine *engine, CentreState *centre, Customer *leader, Job *job) {
    bool was_working = job->state == JOB_WORKING;
    leader->remaining -= progress_of(engine, leader);
    events_cancel(&engine->events, &leader->slot);
    stop_wear(engine, leader, job, centre->operations->traits);
    if (was_working && centre->features & FEATURE_PREEMPTS) discipline_note_stop(leader);
    free_servers(engine, leader, job, centre->operations->traits);
    centre->serving -= job->size;
    job->state = JOB_QUEUED;
    EACH_MEMBER (member, engine, leader, TRAIT_TOGETHER) {
        if (was_working) integral_lower(&member->visits->stranded, engine->now);
        trace(engine, TRACE_PREEMPTION, member, true, centre->features);
    }
}

/* For one who is in no queue and at no server. */
static void leave_unserved(Engine *engine, CentreState *centre, Customer *customer, Fate fate,
                           Ticks wait) {
    give_up_place(centre, customer);
    record_unfinished_service(engine, customer, fate, wait, RECORDED);
    trace(engine, fate == FATE_LOST ? TRACE_LOSS : TRACE_ABANDON, customer, false,
          centre->features);
    if (fate == FATE_LOST) routing_queue_move(engine, centre, customer, ALGSIM_OUTLET_LOST);
}

static void leave_queue(Engine *engine, CentreState *centre, Customer *customer, Fate fate) {
    centre->impatient -= customer->slot != 0;
    events_cancel(&engine->events, &customer->slot);
    waiting_remove(engine, centre, customer);
    leave_unserved(engine, centre, customer, fate, operations_wait_so_far(engine, customer));
}

static void count_preemption(Engine *engine, const Customer *customer) {
    accumulator_add(&engine->accumulator, engine_slice(engine), customer->visits->recorder.row,
                    SUM_PREEMPTIONS, 1);
}

/* Without a horizon, a service that never fits between two failures would never end the run. */
static void check_restarts(Engine *engine, const CentreState *centre, Job *job) {
    enum { MOST_RESTARTS = 1000000 };
    if (++job->restarts < MOST_RESTARTS || engine->accumulator.window.plan.last != TICKS_NEVER)
        return;
    FAIL(engine->sim, centre->spec->line,
         "em '%s', um serviço de %.10g já recomeçou %d vezes, pois não cabe entre duas "
         "interrupções; use interrompido retoma, ou defina tempo_de_simulacao",
         "at '%s', a service of %.10g has started again %d times, since it does not fit between "
         "two interruptions; use interrompido retoma, or set tempo_de_simulacao",
         centre->spec->name, engine_time(engine, job->demand), MOST_RESTARTS);
}

/* By a preemption or a failure. */
static void interrupt(Engine *engine, CentreState *centre, Customer *leader) {
    Job *job = job_of(engine, leader);
    suspend(engine, centre, leader, job);
    count_preemption(engine, leader);
    AlgSimInterrupted rule = centre->operations->interrupted;
    if (rule == ALGSIM_INTERRUPTED_LOSE) {
        EACH_MEMBER (member, engine, leader, TRAIT_TOGETHER)
            leave_unserved(engine, centre, member, FATE_LOST,
                           operations_wait_so_far(engine, member));
        return;
    }
    if (rule == ALGSIM_INTERRUPTED_RESTART && job->drawn_from) {
        check_restarts(engine, centre, job);
        leader->work += job->demand - leader->remaining;
        leader->remaining = job->demand;
    }
    if (!(centre->features & FEATURE_PREEMPTS)) job->state = JOB_RESUMING;
    waiting_add(engine, centre, leader);
}

static void preempt(Engine *engine, CentreState *centre) {
    for (WaitQueue *queue = centre->queues; queue->count;) {
        Customer *victim =
            discipline_victim(engine, centre, queue, priority_queue_lowest(&queue->ranked));
        Skill *skill = victim ? job_of(engine, victim)->skill : NULL;
        /* During overtime nobody starts, so nobody is displaced either. */
        if (!skill || skill->staff->free != 0) return;
        Customer *winner = take_any(engine, centre);
        interrupt(engine, centre, victim);
        start_any_job(engine, skill, winner);
    }
}

void service_review_at(Engine *engine, CentreState *centre, Ticks time) {
    EventSlot *slot = &centre->operations->review;
    if (*slot && events_time(&engine->events, *slot) == time) return;
    events_cancel(&engine->events, slot);
    if (time != TICKS_NEVER) *slot = events_add(&engine->events, time, EVENT_REVIEW, centre);
}

bool operations_is_gathering(const Engine *engine, const CentreState *centre) {
    EventSlot review = centre->operations->review;
    return review && centre->operations->batch_limit &&
           events_time(&engine->events, review) == engine->now;
}

/* A batch that is too small starts when its oldest has waited long enough. */
ALWAYS_INLINE void time_batch(Engine *engine, CentreState *centre, bool is_ready) {
    const Operations *operations = centre->operations;
    if (operations->batch_wait == TICKS_NEVER || operations_is_gathering(engine, centre)) return;
    service_review_at(engine, centre,
                      is_ready || !operations->in_queues
                          ? TICKS_NEVER
                          : waiting_since(operations) + operations->batch_wait);
}

ALWAYS_INLINE void check_assembly(Engine *engine, const CentreState *centre) {
    const Operations *operations = centre->operations;
    if (operations->parts_short && operations->in_queues >= centre->capacity &&
        !centre->spec->has_patience && !operations->pushes_out)
        FAIL(engine->sim, centre->spec->line,
             "impasse no instante %.10g: '%s' está cheio de peças que não completam um conjunto; "
             "tire a capacidade, ou limite cada peça antes de ela chegar",
             "deadlock at time %.10g: '%s' is full of parts that make no whole set; remove its "
             "capacidade, or limit each part before it arrives",
             engine_time(engine, engine->now), centre->spec->name);
}

/* After any change at the centre, once all who can start have. */
ALWAYS_INLINE void settle(Engine *engine, CentreState *centre, unsigned traits) {
    bool is_ready = waiting_is_ready(engine, centre, traits);
    if (traits & TRAIT_TEAMS && centre->operations->dropped && is_ready)
        teams_note_ready(engine, centre);
    if (traits & TRAIT_TOGETHER) {
        time_batch(engine, centre, is_ready);
        check_assembly(engine, centre);
    }
    announce(engine, centre, centre->features);
}

ALWAYS_INLINE Skill *find_staff(CentreState *centre, int64_t width, unsigned traits) {
    if (traits & TRAIT_TEAMS)
        return centre->operations->free_teams->count ? teams_find_free(centre, width) : NULL;
    return centre->free >= width ? centre->operations->skills : NULL;
}

/* A batch that may yet grow starts at the end of the instant. Until then, nobody at the team's
 * other centres may take its server. */
ALWAYS_INLINE bool start_or_reserve(Engine *engine, Skill *skill, unsigned traits) {
    CentreState *centre = skill->centre;
    if (!waiting_may_grow(engine, centre, traits)) {
        start_job(engine, skill, waiting_take(engine, centre, traits), traits);
        return true;
    }
    service_review_at(engine, centre, engine->now);
    if (!(traits & TRAIT_TEAMS)) return false;
    centre->operations->reserved = skill;
    skill->staff->free--;
    return false;
}

/* The server may have failed meanwhile, and the customers may have left. */
static void end_reservation(Engine *engine, CentreState *centre) {
    Operations *operations = centre->operations;
    Skill *skill = operations->reserved;
    bool is_ready = waiting_is_ready(engine, centre, operations->traits);
    if (is_ready && waiting_may_grow(engine, centre, operations->traits)) return;
    operations->reserved = NULL;
    if (++skill->staff->free > 0 && is_ready)
        start_any_job(engine, skill, take_any(engine, centre));
    teams_dispatch(engine, skill->staff);
}

ALWAYS_INLINE void start_all(Engine *engine, CentreState *centre, unsigned traits) {
    const Operations *operations = centre->operations;
    bool reserves = traits & TRAIT_TEAMS && traits & TRAIT_TOGETHER;
    if (reserves && operations->reserved) end_reservation(engine, centre);
    while (waiting_is_ready(engine, centre, traits) && !(reserves && operations->reserved)) {
        Skill *skill = find_staff(centre, waiting_width(engine, centre, traits), traits);
        if (!skill || !start_or_reserve(engine, skill, traits)) break;
        if (traits & TRAIT_TEAMS) announce(engine, skill->staff, skill->staff->features);
    }
    if (features_within(centre, traits) & FEATURE_PREEMPTS) preempt(engine, centre);
    settle(engine, centre, traits);
}

static void dispatch_centre(Engine *engine, CentreState *centre) {
    centre->operations->dispatch(engine, centre);
}

ALWAYS_INLINE void start_next(Engine *engine, Skill *skill, unsigned traits) {
    CentreState *centre = skill->centre;
    start_or_reserve(engine, skill, traits);
    /* Those behind a wide customer may fit in other teams. */
    if (traits & TRAIT_WIDTHS && centre->operations->skill_count > 1)
        dispatch_centre(engine, centre);
    else
        settle(engine, centre, traits);
}

void operations_dispatch(Engine *engine, CentreState *centre) {
    if (centre->features & FEATURE_TEAM) {
        if (centre->operations->tells_centres) teams_tell_centres(centre);
        teams_dispatch(engine, centre);
        return;
    }
    dispatch_centre(engine, centre);
    /* A failure may have cost a customer its place. */
    if (centre->features & FEATURE_BLOCKS && centre->operations->interrupted &&
        !link_is_empty(&centre->entrants) && !centre_is_full(centre))
        service_review_at(engine, centre, engine->now);
}

/* After a job has freed its servers. Other teams may have room for one that was interrupted. */
ALWAYS_INLINE void dispatch_after(Engine *engine, const Skill *skill, bool has_finished,
                                  unsigned traits) {
    CentreState *centre = skill->centre;
    if (traits & TRAIT_TEAMS) teams_dispatch(engine, skill->staff);
    if (traits & TRAIT_TEAMS && has_finished &&
        !(features_within(centre, traits) & FEATURE_PREEMPTS))
        announce(engine, centre, centre->features);
    else
        dispatch_centre(engine, centre);
}

void operations_review(Engine *engine, CentreState *centre) {
    centre->operations->review = 0;
    engine->is_reviewing = true;
    if (centre->features & FEATURE_BLOCKS) routing_admit_entrants(engine, centre);
    if (centre->operations->jockeying)
        jockeying_balance(engine, centre);
    else
        operations_dispatch(engine, centre);
    engine->is_reviewing = false;
}

void operations_review_early(Engine *engine, CentreState *centre) {
    if (!centre->operations->batch_limit) return;
    engine->is_reviewing = true;
    dispatch_centre(engine, centre);
    engine->is_reviewing = false;
}

ALWAYS_INLINE int32_t draw_width(Engine *engine, CentreState *centre, Customer *customer) {
    ValueSampler *sampler = class_operations(customer->visits)->width;
    if (!sampler) return 1;
    if (sampler->value->kind == VALUE_NUMBER) return (int32_t)sampler->value->number;
    double width = sampler_real(engine, sampler, &centre->owner, customer);
    if (UNLIKELY(!(width >= 1 && width <= centre->spec->widest && width == (int32_t)width)))
        ENFORCE(engine->sim, sampler->value->line, rule_width, width, centre->spec->widest);
    return (int32_t)width;
}

/* Whether a full centre takes the newcomer all the same, at the cost of one who waits. */
static bool makes_room(Engine *engine, CentreState *centre, const Customer *newcomer) {
    Customer *lowest = centre->operations->pushes_out ? waiting_lowest(engine, centre) : NULL;
    if (!lowest || lowest->priority >= newcomer->priority)
        return centre_yields_to(engine, centre, newcomer);
    leave_queue(engine, centre, lowest, FATE_LOST);
    return true;
}

ALWAYS_INLINE bool admit_job(Engine *engine, CentreState *centre, Customer *customer,
                             unsigned traits) {
    const Operations *operations = centre->operations;
    unsigned features = features_within(centre, traits);
    ClassAtCentre *visits = note_arrival(engine, centre, customer, features);
    Job *job = job_of(engine, customer);
    job->leader = job->next = job->previous = customer;
    job->skill = NULL;
    job->drawn_from = NULL;
    job->size = 1;
    job->restarts = 0;
    job->brings_work = brings_work(customer, features);
    if (centre_is_full(centre) && !(traits & TRAIT_RANKS && makes_room(engine, centre, customer))) {
        record_unserved(engine, customer, FATE_LOST, RECORDED);
        trace(engine, TRACE_ARRIVAL, customer, false, features);
        trace(engine, TRACE_LOSS, customer, false, features);
        return false;
    }
    job->state = JOB_QUEUED;
    take_place(engine, centre, customer, features, SHAPE_ANY);
    if (traits & TRAIT_RANKS) job->serial = ++engine->order_serial;
    job->width = traits & TRAIT_WIDTHS ? draw_width(engine, centre, customer) : 1;
    if (features & FEATURE_RESERVES_ROWS && !job->brings_work)
        sampler_reserve_row(engine, visits->service, customer);
    if (features & FEATURE_SIZED)
        draw_demand(engine, centre, customer, job, visits->service, traits);

    bool is_next = !(traits & TRAIT_TOGETHER) && link_is_empty(&operations->by_age);
    Skill *skill = is_next ? find_staff(centre, job->width, traits) : NULL;
    if (skill) {
        start_job(engine, skill, customer, traits);
        if (traits & TRAIT_TEAMS) announce(engine, skill->staff, skill->staff->features);
        announce(engine, centre, features);
    } else {
        waiting_join(engine, centre, customer, job, traits);
        /* Otherwise, nothing but a freed server lets anybody start. */
        bool may_start =
            traits & (TRAIT_TOGETHER | TRAIT_WIDTHS) && (traits & TRAIT_TEAMS || centre->free > 0);
        if (may_start || features & FEATURE_PREEMPTS)
            dispatch_centre(engine, centre);
        else
            settle(engine, centre, traits);
    }
    if (features & FEATURE_PATIENCE && !customer->begun)
        start_patience(engine, centre, customer);
    else if (features & FEATURE_PATIENCE && visits->always_draws_patience)
        sampler_ticks(engine, visits->patience, &centre->owner, customer);
    if (traits & TRAIT_RANKS && centre->present > centre->capacity) {
        leave_queue(engine, centre, waiting_lowest(engine, centre), FATE_LOST);
        announce(engine, centre, features);
    }
    return true;
}

/* The next of a ring takes its leader's part. */
static void hand_over(Engine *engine, CentreState *centre, Customer *leader) {
    Job *job = job_of(engine, leader);
    Customer *heir = job->next;
    Job *inherited = job_of(engine, heir);
    bool waits = job->state == JOB_RESUMING;
    if (waits)
        waiting_remove(engine, centre, leader);
    else
        count_servers(engine, leader, job, -job->working, centre->operations->traits);
    Job own = *inherited;
    *inherited = *job;
    inherited->next = own.next;
    inherited->previous = leader;
    heir->work = leader->work;
    heir->remaining = leader->remaining;
    heir->since = leader->since;
    if (leader->slot)
        heir->slot = events_add(&engine->events, events_time(&engine->events, leader->slot),
                                EVENT_END, heir);
    events_cancel(&engine->events, &leader->slot);
    EACH_MEMBER (member, engine, heir, TRAIT_TOGETHER) job_of(engine, member)->leader = heir;
    if (waits) {
        waiting_add(engine, centre, heir);
        return;
    }
    count_servers(engine, heir, inherited, inherited->working, centre->operations->traits);
    for (Server *server = inherited->servers; server; server = server->next)
        server->customer = heir;
}

/* For one of several. The last succeeds the leader, so that those who leave in order cost O(1). */
static void leave_ring(Engine *engine, CentreState *centre, Customer *customer) {
    Job *job = job_of(engine, customer);
    if (job->leader == customer) {
        Customer *last = job->previous, *second = job->next;
        if (last != second) { /* change places with the last, who is then next */
            Job *moved = job_of(engine, last);
            job_of(engine, moved->previous)->next = customer;
            job->previous = moved->previous;
            job->next = last;
            moved->next = second;
            job_of(engine, second)->previous = last;
        }
        hand_over(engine, centre, customer);
    }
    job_of(engine, job->previous)->next = job->next;
    job_of(engine, job->next)->previous = job->previous;
    job_of(engine, job->leader)->size--;
}

ALWAYS_INLINE void vacate(Engine *engine, CentreState *centre, Customer *customer, Ticks ended,
                          TraceKind kind, unsigned traits) {
    centre->serving--;
    integral_lower(&customer->visits->stranded, engine->now);
    give_up_place(centre, customer);
    trace(engine, kind, customer, true, features_within(centre, traits));
    record_service(engine, centre, customer, ended, RECORDED, SHAPE_ANY);
}

/* For one who has been served. Whoever is last on the servers frees them. */
static void depart(Engine *engine, CentreState *centre, Customer *customer, Ticks ended,
                   TraceKind kind) {
    Job *job = job_of(engine, customer);
    if (job->next == customer)
        free_servers(engine, customer, job, centre->operations->traits);
    else
        leave_ring(engine, centre, customer);
    vacate(engine, centre, customer, ended, kind, centre->operations->traits);
}

static void hold_servers(Engine *engine, CentreState *centre, Customer *leader, Job *job) {
    count_servers(engine, leader, job, -job->working, centre->operations->traits);
    job->state = JOB_FINISHED;
    count_servers(engine, leader, job, job->working, centre->operations->traits);
    EACH_MEMBER (member, engine, leader, TRAIT_TOGETHER) {
        member->holding = true;
        member->since = engine->now;
        centre->leaving++;
    }
    announce(engine, centre, centre->features);
}

/* The other parts of an assembly end here. The members of a batch move in their order. False where
 * the leader's move has been queued with theirs. */
ALWAYS_INLINE bool finish_members(Engine *engine, CentreState *centre, Customer *leader, Job *job,
                                  unsigned traits) {
    bool is_batch = !centre->operations->first_part,
         stay = is_batch && features_within(centre, traits) & FEATURE_HOLDS,
         move = is_batch && !centre->operations->leave_at_once;
    if (move) routing_queue_move(engine, centre, leader, ALGSIM_OUTLET_SERVED);
    for (Customer *member = job->next, *next; member != leader; member = next) {
        next = job_of(engine, member)->next;
        member->work = leader->work;
        if (!stay) vacate(engine, centre, member, engine->now, TRACE_END, traits);
        if (move)
            routing_queue_move(engine, centre, member, ALGSIM_OUTLET_SERVED);
        else
            leave_network(engine, member, ALGSIM_OUTLET_SERVED, SHAPE_ANY);
    }
    if (!stay) {
        job->next = job->previous = leader;
        job->size = 1;
    }
    return !move;
}

static void end_slice(Engine *engine, CentreState *centre, Customer *customer, Job *job) {
    if (centre->present > centre->serving) count_preemption(engine, customer);
    suspend(engine, centre, customer, job);
    waiting_add(engine, centre, customer);
    dispatch_after(engine, job->skill, false, centre->operations->traits);
}

ALWAYS_INLINE bool end_job(Engine *engine, CentreState *centre, Customer *customer,
                           unsigned traits) {
    Job *job = job_of(engine, customer);
    unsigned features = features_within(centre, traits);
    customer->slot = 0;
    if (features & FEATURE_SLICED && customer->remaining > centre->quantum) {
        end_slice(engine, centre, customer, job);
        return false;
    }
    stop_wear(engine, customer, job, traits);
    if (traits & TRAIT_NUMBERED && job->state == JOB_SETTING_UP) {
        start_work(engine, centre, customer, job, traits);
        if (features & FEATURE_PREEMPTS) dispatch_centre(engine, centre);
        return false;
    }
    if (features & FEATURE_PREEMPTS) discipline_note_stop(customer);
    const Skill *skill = job->skill;
    if (traits & TRAIT_TEAMS) skill->staff->operations->completions += job->size;
    if (traits & TRAIT_TOGETHER) centre->operations->batches++;
    bool moves_alone = !(traits & TRAIT_TOGETHER) || job->size == 1 ||
                       finish_members(engine, centre, customer, job, traits);
    if (features & FEATURE_HOLDS) {
        hold_servers(engine, centre, customer, job);
    } else {
        free_servers(engine, customer, job, traits);
        vacate(engine, centre, customer, engine->now, TRACE_END, traits);
        dispatch_after(engine, skill, true, traits);
    }
    if (features & FEATURE_BLOCKS) routing_admit_entrants(engine, centre);
    return moves_alone;
}

/* clang-format off */
#define OPERATED_KINDS(X) /* name, traits */ \
    X(teams,     TRAIT_TEAMS) \
    X(numbered,  TRAIT_NUMBERED) \
    X(together,  TRAIT_TOGETHER) \
    X(wide,      TRAIT_WIDTHS) \
    X(ranked,    TRAIT_RANKS) \
    X(jockeying, TRAIT_JOCKEYING) \
    X(other,     centre->operations->traits)
/* clang-format on */

#define DEFINE_STEPS(name, traits)                                                                 \
    static bool arrive_##name(Engine *engine, CentreState *centre, Customer *customer) {           \
        return admit_job(engine, centre, customer, traits);                                        \
    }                                                                                              \
    static bool end_##name(Engine *engine, CentreState *centre, Customer *customer) {              \
        return end_job(engine, centre, customer, traits);                                          \
    }                                                                                              \
    static void dispatch_##name(Engine *engine, CentreState *centre) {                             \
        start_all(engine, centre, traits);                                                         \
    }
OPERATED_KINDS(DEFINE_STEPS)

static void start_next_of_teams(Engine *engine, Skill *skill) {
    start_next(engine, skill, TRAIT_TEAMS);
}

static void start_next_of_any(Engine *engine, Skill *skill) {
    start_next(engine, skill, skill->centre->operations->traits);
}

void service_choose_steps(CentreState *centre) {
    Operations *operations = centre->operations;
    operations->start_next =
        operations->traits == TRAIT_TEAMS ? start_next_of_teams : start_next_of_any;
#define AS_STEPS(name, known) {arrive_##name, end_##name},
#define AS_DISPATCH(name, known) dispatch_##name,
#define AS_TRAITS(name, known) known,
    static const Steps steps[] = {OPERATED_KINDS(AS_STEPS)};
    static void (*const dispatches[])(Engine *, CentreState *) = {OPERATED_KINDS(AS_DISPATCH)};
    const unsigned traits[] = {OPERATED_KINDS(AS_TRAITS)};
    size_t kind = 0;
    while (traits[kind] != operations->traits) kind++;
    centre->steps = &steps[kind];
    operations->dispatch = dispatches[kind];
}

void operations_let_go(Engine *engine, Customer *customer, bool was_blocked) {
    CentreState *centre = customer->visits->centre;
    const Skill *skill = job_of(engine, job_of(engine, customer)->leader)->skill;
    centre->leaving -= !was_blocked;
    customer->holding = false;
    depart(engine, centre, customer, customer->since, was_blocked ? TRACE_UNBLOCK : TRACE_END);
    dispatch_after(engine, skill, true, centre->operations->traits);
}

void operations_release(Engine *engine, Customer *holder) {
    CentreState *centre = holder->visits->centre;
    const Skill *skill = job_of(engine, holder)->skill;
    skill->staff->operations->completions++;
    holder->work = engine->now - holder->since;
    depart(engine, centre, holder, engine->now, TRACE_END);
    dispatch_after(engine, skill, true, centre->operations->traits);
    if (centre->features & FEATURE_BLOCKS) routing_admit_entrants(engine, centre);
}

void operations_withdraw(Engine *engine, Customer *customer) {
    CentreState *centre = customer->visits->centre;
    Job *job = job_of(engine, customer);
    JobState state = job_of(engine, job->leader)->state;
    bool is_alone = job->next == customer;
    if (is_alone && state <= JOB_RESUMING) {
        leave_queue(engine, centre, customer, FATE_ABANDONED);
    } else {
        Ticks wait = operations_wait_so_far(engine, customer);
        if (is_alone) {
            suspend(engine, centre, customer, job);
        } else {
            leave_ring(engine, centre, customer);
            centre->serving -= state != JOB_RESUMING;
            if (state == JOB_WORKING) integral_lower(&customer->visits->stranded, engine->now);
        }
        leave_unserved(engine, centre, customer, FATE_ABANDONED, wait);
        if (is_alone) dispatch_after(engine, job->skill, true, centre->operations->traits);
    }
    dispatch_centre(engine, centre);
    if (centre->features & FEATURE_BLOCKS) routing_admit_entrants(engine, centre);
}

/* A finished customer stays on its server through a repair, and that time counts as repair. */
void operations_change_server(Engine *engine, const Server *server) {
    Customer *leader = server->customer;
    CentreState *centre = leader->visits->centre;
    Job *job = job_of(engine, leader);
    if (job->state != JOB_FINISHED) {
        interrupt(engine, centre, leader);
        if (centre != server->centre) operations_dispatch(engine, centre);
        return;
    }
    int32_t change = server->broken ? -1 : 1;
    job->working += change;
    server->centre->free -= change;
    count_servers(engine, leader, job, change, centre->operations->traits);
}

int64_t operations_batch_size(const Engine *engine, const Customer *customer) {
    return job_of(engine, job_of(engine, customer)->leader)->size;
}

bool operations_is_setting_up(const Engine *engine, const Customer *customer) {
    return job_of(engine, job_of(engine, customer)->leader)->state == JOB_SETTING_UP;
}
