/* A job's arrival and its departure, with a copy of the steps for each usual set of traits. */
#include "engine/operations/dispatch_steps.h"
#include "engine/operations/ring.h"
#include "engine/routing_steps.h"
#include "model/rules.h"

ALWAYS_INLINE int32_t draw_width(Engine *engine, CentreState *centre, Customer *customer) {
    ValueSampler *sampler = class_operations(customer->visits)->width;
    if (!sampler) return 1;
    if (sampler->value->kind == VALUE_NUMBER) return (int32_t)sampler->value->number;
    double width = sampler_real(engine, sampler, &centre->owner, customer);
    if (UNLIKELY(!(width >= 1 && width <= centre->spec->widest && width == (int32_t)width)))
        ENFORCE(engine->sim, sampler->value->line, rule_width, width, centre->spec->widest);
    return (int32_t)width;
}

ALWAYS_INLINE bool admit_job(Engine *engine, CentreState *centre, Customer *customer,
                             unsigned traits) {
    const Operations *operations = centre->operations;
    unsigned features = features_within(centre, traits);
    ClassAtCentre *visits = note_arrival(engine, centre, customer, features);
    Job *job = job_of(engine, customer);
    job->leader = job->next = job->previous = customer;
    job->staff = NULL;
    job->drawn_from = NULL;
    job->size = 1;
    job->restarts = 0;
    job->brings_work = brings_work(customer, features);
    if (centre_is_full(centre) &&
        !(traits & TRAIT_RANKS && interruption_makes_room(engine, centre, customer))) {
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

    /* One who entered a full centre must displace somebody, even if a team has a free server. */
    bool is_extra = traits & TRAIT_RANKS && centre->present > centre->capacity;
    bool is_next = !(traits & TRAIT_TOGETHER) && !is_extra && link_is_empty(&operations->by_age);
    CentreState *staff = is_next ? find_staff(centre, job->width, traits) : NULL;
    if (staff) {
        start_job(engine, centre, staff, customer, traits);
        if (traits & TRAIT_TEAMS) announce(engine, staff, staff->features);
        announce(engine, centre, features);
    } else {
        waiting_join(engine, centre, customer, job, traits);
        /* Otherwise, nothing but a freed server lets anybody start. */
        bool may_start =
            traits & (TRAIT_TOGETHER | TRAIT_WIDTHS) && (traits & TRAIT_TEAMS || centre->free > 0);
        if (is_extra)
            interruption_preempt(engine, centre);
        else if (may_start || features & FEATURE_PREEMPTS)
            dispatch_centre(engine, centre);
        else
            settle(engine, centre, traits);
    }
    if (features & FEATURE_PATIENCE && !customer->begun)
        start_patience(engine, centre, customer);
    else if (features & FEATURE_PATIENCE && visits->always_draws_patience)
        sampler_ticks(engine, visits->patience, &centre->owner, customer);
    if (is_extra && centre->present > centre->capacity)
        interruption_leave_queue(engine, centre, waiting_lowest(engine, centre), FATE_LOST);
    if (is_extra) dispatch_centre(engine, centre);
    return true;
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
        ring_leave(engine, centre, customer);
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

ALWAYS_INLINE bool end_job(Engine *engine, CentreState *centre, Customer *customer,
                           unsigned traits) {
    Job *job = job_of(engine, customer);
    unsigned features = features_within(centre, traits);
    customer->slot = 0;
    if (features & FEATURE_SLICED && customer->remaining > centre->quantum) {
        interruption_end_slice(engine, centre, customer, job);
        return false;
    }
    stop_wear(engine, customer, job, traits);
    if (traits & TRAIT_NUMBERED && job->state == JOB_SETTING_UP) {
        start_work(engine, centre, customer, job, traits);
        if (features & FEATURE_PREEMPTS) dispatch_centre(engine, centre);
        return false;
    }
    if (features & FEATURE_PREEMPTS)
        discipline_remove_running(customer->visits->queue, customer, features);
    CentreState *staff = job->staff;
    if (traits & TRAIT_TEAMS) staff->operations->completions += job->size;
    if (traits & TRAIT_TOGETHER) centre->operations->batches++;
    bool moves_alone = !(traits & TRAIT_TOGETHER) || job->size == 1 ||
                       finish_members(engine, centre, customer, job, traits);
    if (features & FEATURE_HOLDS) {
        hold_servers(engine, centre, customer, job);
    } else {
        free_servers(engine, customer, job, traits);
        vacate(engine, centre, customer, engine->now, TRACE_END, traits);
        dispatch_after(engine, centre, staff, true, traits);
    }
    if (features & FEATURE_BLOCKS) routing_admit_entrants(engine, centre);
    return moves_alone;
}

void operations_let_go(Engine *engine, Customer *customer, bool was_blocked) {
    CentreState *centre = customer->visits->centre;
    CentreState *staff = job_of(engine, job_of(engine, customer)->leader)->staff;
    centre->leaving -= !was_blocked;
    customer->holding = false;
    depart(engine, centre, customer, customer->since, was_blocked ? TRACE_UNBLOCK : TRACE_END);
    dispatch_after(engine, centre, staff, true, centre->operations->traits);
}

void operations_release(Engine *engine, Customer *holder) {
    CentreState *centre = holder->visits->centre;
    CentreState *staff = job_of(engine, holder)->staff;
    staff->operations->completions++;
    holder->work = engine->now - holder->since;
    depart(engine, centre, holder, engine->now, TRACE_END);
    dispatch_after(engine, centre, staff, true, centre->operations->traits);
    if (centre->features & FEATURE_BLOCKS) routing_admit_entrants(engine, centre);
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

static void start_next_of_teams(Engine *engine, CentreState *centre, CentreState *staff) {
    start_next(engine, centre, staff, TRAIT_TEAMS);
}

static void start_next_of_any(Engine *engine, CentreState *centre, CentreState *staff) {
    start_next(engine, centre, staff, centre->operations->traits);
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
