/* A job from its arrival to its departure. At an operated centre, ClassAtCentre.busy and .blocked
 * count servers, and .stranded the customers who are not waiting. */
#include "engine/centre_steps.h"
#include "engine/operations/jockeying.h"
#include "engine/operations/teams.h"
#include "engine/operations/waiting.h"
#include "model/rules.h"

#define EACH_MEMBER(member, engine, leader)                                                        \
    for (Customer *member = (leader); member;                                                      \
         member = job_of(engine, member)->next == (leader) ? NULL : job_of(engine, member)->next)

/* The features that tell the steps of centre_steps.h how to record a visit here. */
enum { RECORDED = FEATURE_CLASSES | FEATURE_IN_PIECES };

static inline void trace_at(Engine *engine, const CentreState *centre, TraceKind kind,
                            Customer *customer, bool at_server) {
    trace(engine, kind, customer, at_server, centre->features & FEATURE_TRACED);
}

ALWAYS_INLINE void move_level(TimeIntegral *integral, Ticks now, int64_t change) {
    if (change == 1)
        integral_raise(integral, now);
    else if (change == -1)
        integral_lower(integral, now);
    else
        integral_move(integral, now, change);
}

/* Counts servers as busy or blocked, by the job's state, at its centre and in its team. */
ALWAYS_INLINE void count_servers(Engine *engine, Customer *leader, const Job *job, int64_t change) {
    bool is_blocked = job->state == JOB_FINISHED;
    ClassAtCentre *visits = leader->visits;
    move_level(is_blocked ? &visits->blocked : &visits->busy, engine->now, change);
    if (job->skill->staff == job->skill->centre) return;
    visits = &job->skill->staff->visits;
    move_level(is_blocked ? &visits->blocked : &visits->busy, engine->now, change);
}

ALWAYS_INLINE void use_servers(Engine *engine, Customer *leader, const Job *job, int64_t sign) {
    CentreState *staff = job->skill->staff;
    staff->free -= sign * job->working;
    staff->operations->in_use += sign * job->width;
    if (staff != job->skill->centre) staff->serving = staff->operations->in_use;
    count_servers(engine, leader, job, sign * job->working);
}

ALWAYS_INLINE void take_servers(Engine *engine, Customer *leader, Job *job, Skill *skill) {
    job->skill = skill;
    job->state = JOB_SETTING_UP;
    job->working = job->width;
    use_servers(engine, leader, job, 1);
    Server **last = &job->servers;
    for (int32_t i = 0; skill->staff->features & FEATURE_NUMBERED && i < job->width; i++) {
        *last = servers_take(engine, skill->staff, leader);
        last = &(*last)->next;
    }
    *last = NULL;
}

ALWAYS_INLINE void free_servers(Engine *engine, Customer *leader, const Job *job) {
    use_servers(engine, leader, job, -1);
    for (Server *server = job->servers; server; server = server->next)
        servers_put_back(engine, server);
}

/* Has the servers work for so long. */
ALWAYS_INLINE void run_for(Engine *engine, Customer *leader, const Job *job, Ticks length) {
    leader->slot = events_add(&engine->events, engine->now + length, EVENT_END, leader);
    if (!job->servers || !job->skill->staff->spec->wears) return;
    for (Server *server = job->servers; server; server = server->next)
        servers_start_wear(engine, server, length);
}

ALWAYS_INLINE void stop_wear(Engine *engine, const Customer *leader, const Job *job) {
    if (!job->servers || !job->skill->staff->spec->wears) return;
    for (Server *server = job->servers; server; server = server->next)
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
    EACH_MEMBER(member, engine, leader) {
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
                                 const Job *job, ValueSampler *sampler) {
    return job->size > 1 ? draw_longest(engine, centre, leader)
                         : sampler_ticks(engine, sampler, &centre->owner, leader);
}

/* One who changes to staff with another servico keeps the share that is done. */
ALWAYS_INLINE void draw_demand(Engine *engine, CentreState *centre, Customer *leader, Job *job,
                               ValueSampler *sampler) {
    if (job->drawn_from == sampler) return;
    if (job->brings_work) {
        if (!job->drawn_from) job->demand = leader->remaining = leader->work;
    } else if (!job->drawn_from) {
        job->demand = leader->remaining = leader->work =
            draw_service(engine, centre, leader, job, sampler);
    } else {
        Ticks demand = draw_service(engine, centre, leader, job, sampler), left = demand;
        if (job->demand) left = (Ticks)((__int128)demand * leader->remaining / job->demand);
        leader->work += left - leader->remaining;
        leader->remaining = left;
        job->demand = demand;
    }
    job->drawn_from = sampler;
}

ALWAYS_INLINE void start_work(Engine *engine, CentreState *centre, Customer *leader, Job *job) {
    job->state = JOB_WORKING;
    leader->since = engine->now;
    for (Server *server = job->servers; server; server = server->next) {
        server->has_served = true;
        server->last_class = leader->class_id;
    }
    EACH_MEMBER(member, engine, leader) {
        member->started = ticks_min(member->started, engine->now);
        integral_raise(&member->visits->stranded, engine->now);
    }
    if (hand_to_holder(engine, leader, centre->features)) return;
    draw_demand(engine, centre, leader, job, service_for(job->skill, leader));
    Ticks length = leader->remaining;
    if (centre->features & FEATURE_SLICED)
        length = ticks_min(length, centre->quantum) + centre->switch_time;
    if (centre->features & FEATURE_PREEMPTS) discipline_note_start(engine, centre, leader);
    run_for(engine, leader, job, length);
}

static Ticks setup_time(Engine *engine, CentreState *centre, Customer *leader, const Job *job) {
    ValueSampler *setup = class_operations(leader->visits)->setup;
    for (const Server *server = job->servers; setup && server; server = server->next)
        if (server->has_served && server->last_class != leader->class_id)
            return sampler_ticks(engine, setup, &centre->owner, leader);
    return 0;
}

static void start_job(Engine *engine, Skill *skill, Customer *leader) {
    CentreState *centre = skill->centre;
    Job *job = job_of(engine, leader);
    take_servers(engine, leader, job, skill);
    centre->serving += job->size;
    EACH_MEMBER(member, engine, leader) {
        member->begun = true;
        centre->impatient -= member->slot != 0;
        events_cancel(&engine->events, &member->slot);
        if (!job->servers) continue;
        member->server = skill->first_server + job->servers->number;
        trace_at(engine, centre, TRACE_START, member, true);
    }
    Ticks setup = job->servers ? setup_time(engine, centre, leader, job) : 0;
    leader->since = engine->now;
    if (setup)
        run_for(engine, leader, job, setup);
    else
        start_work(engine, centre, leader, job);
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
    stop_wear(engine, leader, job);
    if (was_working && centre->features & FEATURE_PREEMPTS) discipline_note_stop(leader);
    free_servers(engine, leader, job);
    centre->serving -= job->size;
    job->state = JOB_QUEUED;
    EACH_MEMBER(member, engine, leader) {
        if (was_working) integral_lower(&member->visits->stranded, engine->now);
        trace_at(engine, centre, TRACE_PREEMPTION, member, true);
    }
}

/* For one who is in no queue and at no server. */
static void leave_unserved(Engine *engine, CentreState *centre, Customer *customer, Fate fate,
                           Ticks wait) {
    give_up_place(centre, customer);
    record_unfinished_service(engine, customer, fate, wait, RECORDED);
    trace_at(engine, centre, fate == FATE_LOST ? TRACE_LOSS : TRACE_ABANDON, customer, false);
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
        EACH_MEMBER(member, engine, leader)
        leave_unserved(engine, centre, member, FATE_LOST, operations_wait_so_far(engine, member));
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
        Customer *winner = waiting_take(engine, centre);
        interrupt(engine, centre, victim);
        start_job(engine, skill, winner);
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
static void time_batch(Engine *engine, CentreState *centre, bool is_ready) {
    const Operations *operations = centre->operations;
    if (operations->batch_wait == TICKS_NEVER || operations_is_gathering(engine, centre)) return;
    service_review_at(engine, centre,
                      is_ready || !operations->in_queues
                          ? TICKS_NEVER
                          : waiting_since(operations) + operations->batch_wait);
}

static void check_assembly(Engine *engine, const CentreState *centre) {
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
ALWAYS_INLINE void settle(Engine *engine, CentreState *centre) {
    const Operations *operations = centre->operations;
    if (operations->dropped || !operations->is_simple) {
        bool is_ready = waiting_is_ready(engine, centre);
        if (is_ready && operations->dropped) teams_note_ready(engine, centre);
        time_batch(engine, centre, is_ready);
        check_assembly(engine, centre);
    }
    announce(engine, centre, centre->features);
}

ALWAYS_INLINE Skill *find_staff(CentreState *centre, int64_t width) {
    if (centre->operations->has_teams) return teams_find_free(centre, width);
    return centre->free >= width ? centre->operations->skills : NULL;
}

/* A batch that may yet grow starts at the end of the instant. Until then, nobody at the team's
 * other centres may take its server. */
ALWAYS_INLINE bool start_or_reserve(Engine *engine, Skill *skill) {
    CentreState *centre = skill->centre;
    if (!waiting_may_grow(engine, centre)) {
        start_job(engine, skill, waiting_take(engine, centre));
        return true;
    }
    service_review_at(engine, centre, engine->now);
    if (skill->staff == centre) return false;
    centre->operations->reserved = skill;
    skill->staff->free--;
    return false;
}

/* The server may have failed meanwhile, and the customers may have left. */
static void end_reservation(Engine *engine, CentreState *centre) {
    Skill *skill = centre->operations->reserved;
    bool is_ready = waiting_is_ready(engine, centre);
    if (is_ready && waiting_may_grow(engine, centre)) return;
    centre->operations->reserved = NULL;
    if (++skill->staff->free > 0 && is_ready)
        start_job(engine, skill, waiting_take(engine, centre));
    teams_dispatch(engine, skill->staff);
}

static void dispatch_centre(Engine *engine, CentreState *centre) {
    const Operations *operations = centre->operations;
    if (operations->reserved) end_reservation(engine, centre);
    while (waiting_is_ready(engine, centre) && !operations->reserved) {
        Skill *skill =
            find_staff(centre, operations->has_widths ? waiting_width(engine, centre) : 1);
        if (!skill || !start_or_reserve(engine, skill)) break;
        if (operations->has_teams) announce(engine, skill->staff, skill->staff->features);
    }
    if (centre->features & FEATURE_PREEMPTS) preempt(engine, centre);
    settle(engine, centre);
}

void service_start_next(Engine *engine, Skill *skill) {
    CentreState *centre = skill->centre;
    start_or_reserve(engine, skill);
    /* Those behind a wide customer may fit in other teams. */
    if (centre->operations->has_widths && centre->operations->skill_count > 1)
        dispatch_centre(engine, centre);
    else
        settle(engine, centre);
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
ALWAYS_INLINE void dispatch_after(Engine *engine, const Skill *skill, bool has_finished) {
    if (skill->staff != skill->centre) teams_dispatch(engine, skill->staff);
    if (skill->staff != skill->centre && has_finished &&
        !(skill->centre->features & FEATURE_PREEMPTS))
        announce(engine, skill->centre, skill->centre->features);
    else
        dispatch_centre(engine, skill->centre);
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

static int32_t draw_width(Engine *engine, CentreState *centre, Customer *customer) {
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

bool operations_arrive(Engine *engine, CentreState *centre, Customer *customer) {
    const Operations *operations = centre->operations;
    unsigned features = centre->features;
    ClassAtCentre *visits = note_arrival(engine, centre, customer, features);
    Job *job = job_of(engine, customer);
    job->leader = job->next = job->previous = customer;
    job->skill = NULL;
    job->drawn_from = NULL;
    job->size = 1;
    job->restarts = 0;
    job->brings_work = brings_work(customer, features);
    job->state = JOB_QUEUED;
    if (centre_is_full(centre) && !makes_room(engine, centre, customer)) {
        record_unserved(engine, customer, FATE_LOST, RECORDED);
        trace_at(engine, centre, TRACE_ARRIVAL, customer, false);
        trace_at(engine, centre, TRACE_LOSS, customer, false);
        return false;
    }
    take_place(engine, centre, customer, features, SHAPE_ANY);
    job->serial = ++engine->order_serial;
    job->width = operations->has_widths ? draw_width(engine, centre, customer) : 1;
    if (centre->features & FEATURE_RESERVES_ROWS && !job->brings_work)
        sampler_reserve_row(engine, visits->service, customer);
    if (features & FEATURE_SIZED) draw_demand(engine, centre, customer, job, visits->service);

    bool is_next =
        link_is_empty(&operations->by_age) && !operations->batch_limit && !operations->first_part;
    Skill *skill = is_next ? find_staff(centre, job->width) : NULL;
    if (skill) {
        start_job(engine, skill, customer);
        if (operations->has_teams) announce(engine, skill->staff, skill->staff->features);
        announce(engine, centre, features);
    } else {
        waiting_add(engine, centre, customer);
        if (operations->is_simple)
            settle(engine, centre);
        else
            dispatch_centre(engine, centre);
    }
    if (features & FEATURE_PATIENCE && !customer->begun)
        start_patience(engine, centre, customer);
    else if (features & FEATURE_PATIENCE && visits->always_draws_patience)
        sampler_ticks(engine, visits->patience, &centre->owner, customer);
    if (centre->present > centre->capacity) {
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
        count_servers(engine, leader, job, -job->working);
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
    EACH_MEMBER(member, engine, heir) job_of(engine, member)->leader = heir;
    if (waits) {
        waiting_add(engine, centre, heir);
        return;
    }
    count_servers(engine, heir, inherited, inherited->working);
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

/* For one who has been served. Whoever is last on the servers frees them. */
ALWAYS_INLINE void depart(Engine *engine, CentreState *centre, Customer *customer, Ticks ended,
                          TraceKind kind) {
    Job *job = job_of(engine, customer);
    if (job->next == customer)
        free_servers(engine, customer, job);
    else
        leave_ring(engine, centre, customer);
    centre->serving--;
    integral_lower(&customer->visits->stranded, engine->now);
    give_up_place(centre, customer);
    trace_at(engine, centre, kind, customer, true);
    record_service(engine, centre, customer, ended, RECORDED, SHAPE_ANY);
}

static void hold_servers(Engine *engine, CentreState *centre, Customer *leader, Job *job) {
    count_servers(engine, leader, job, -job->working);
    job->state = JOB_FINISHED;
    count_servers(engine, leader, job, job->working);
    EACH_MEMBER(member, engine, leader) {
        member->holding = true;
        member->since = engine->now;
        centre->leaving++;
    }
    announce(engine, centre, centre->features);
}

/* The other parts of an assembly end here. The members of a batch move in their order. */
static void finish_members(Engine *engine, CentreState *centre, Customer *leader, Job *job) {
    bool is_batch = !centre->operations->first_part, holds = centre->features & FEATURE_HOLDS;
    if (is_batch) routing_queue_move(engine, centre, leader, ALGSIM_OUTLET_SERVED);
    for (Customer *member = job->next, *next; member != leader; member = next) {
        next = job_of(engine, member)->next;
        member->work = leader->work;
        if (!is_batch || !holds) depart(engine, centre, member, engine->now, TRACE_END);
        if (is_batch)
            routing_queue_move(engine, centre, member, ALGSIM_OUTLET_SERVED);
        else
            routing_go(engine, member, TO_EXIT, ALGSIM_OUTLET_SERVED);
    }
}

static void end_slice(Engine *engine, CentreState *centre, Customer *customer, Job *job) {
    if (centre->present > centre->serving) count_preemption(engine, customer);
    suspend(engine, centre, customer, job);
    waiting_add(engine, centre, customer);
    dispatch_after(engine, job->skill, false);
}

bool operations_end_service(Engine *engine, CentreState *centre, Customer *customer) {
    Job *job = job_of(engine, customer);
    unsigned features = centre->features;
    customer->slot = 0;
    if (features & FEATURE_SLICED && customer->remaining > centre->quantum) {
        end_slice(engine, centre, customer, job);
        return false;
    }
    stop_wear(engine, customer, job);
    if (job->state == JOB_SETTING_UP) {
        start_work(engine, centre, customer, job);
        if (features & FEATURE_PREEMPTS) dispatch_centre(engine, centre);
        return false;
    }
    if (features & FEATURE_PREEMPTS) discipline_note_stop(customer);
    const Skill *skill = job->skill;
    skill->staff->operations->completions += job->size;
    centre->operations->batches++;
    bool moves_alone = job->size == 1 || centre->operations->first_part;
    if (job->size > 1) finish_members(engine, centre, customer, job);
    if (features & FEATURE_HOLDS) {
        hold_servers(engine, centre, customer, job);
    } else {
        depart(engine, centre, customer, engine->now, TRACE_END);
        dispatch_after(engine, skill, true);
    }
    if (features & FEATURE_BLOCKS) routing_admit_entrants(engine, centre);
    return moves_alone;
}

void operations_let_go(Engine *engine, Customer *customer, bool was_blocked) {
    CentreState *centre = customer->visits->centre;
    const Skill *skill = job_of(engine, job_of(engine, customer)->leader)->skill;
    centre->leaving -= !was_blocked;
    customer->holding = false;
    depart(engine, centre, customer, customer->since, was_blocked ? TRACE_UNBLOCK : TRACE_END);
    dispatch_after(engine, skill, true);
}

void operations_release(Engine *engine, Customer *holder) {
    CentreState *centre = holder->visits->centre;
    const Skill *skill = job_of(engine, holder)->skill;
    skill->staff->operations->completions++;
    holder->work = engine->now - holder->since;
    depart(engine, centre, holder, engine->now, TRACE_END);
    dispatch_after(engine, skill, true);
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
        if (is_alone) dispatch_after(engine, job->skill, true);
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
    count_servers(engine, leader, job, change);
}

int64_t operations_batch_size(const Engine *engine, const Customer *customer) {
    return job_of(engine, job_of(engine, customer)->leader)->size;
}

bool operations_is_setting_up(const Engine *engine, const Customer *customer) {
    return job_of(engine, job_of(engine, customer)->leader)->state == JOB_SETTING_UP;
}
