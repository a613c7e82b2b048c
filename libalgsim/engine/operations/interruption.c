#include "engine/operations/interruption.h"

#include "engine/operations/dispatch_steps.h"
#include "engine/operations/ring.h"

/* Takes an unfinished job off its servers. */
static void suspend(Engine *engine, CentreState *centre, Customer *leader, Job *job) {
    bool was_working = job->state == JOB_WORKING;
    leader->remaining -= job_progress(engine, leader);
    events_cancel(&engine->events, &leader->slot);
    stop_wear(engine, leader, job, centre->operations->traits);
    if (was_working && centre->features & FEATURE_PREEMPTS)
        discipline_remove_running(leader->visits->queue, leader, centre->features);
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

void interruption_leave_queue(Engine *engine, CentreState *centre, Customer *customer, Fate fate) {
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
        /* Somebody may be blocked, waiting for that place. */
        if (!link_is_empty(&centre->entrants)) dispatch_review_at(engine, centre, engine->now);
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

void interruption_preempt(Engine *engine, CentreState *centre) {
    for (WaitQueue *queue = centre->queues; queue->count;) {
        Customer *victim = discipline_find_victim(
            engine, queue, priority_queue_lowest(&queue->ranked), centre->features);
        CentreState *staff = victim ? job_of(engine, victim)->staff : NULL;
        /* During overtime nobody starts, so nobody is displaced either. */
        if (!staff || staff->free < 0) return;
        Customer *winner = waiting_take(engine, centre, centre->operations->traits);
        interrupt(engine, centre, victim);
        job_start(engine, centre, staff, winner);
    }
}

bool interruption_makes_room(Engine *engine, CentreState *centre, const Customer *newcomer) {
    Customer *lowest = centre->operations->pushes_out ? waiting_lowest(engine, centre) : NULL;
    if (!lowest || lowest->priority >= newcomer->priority)
        return centre_yields_to(engine, centre, newcomer);
    interruption_leave_queue(engine, centre, lowest, FATE_LOST);
    return true;
}

void interruption_end_slice(Engine *engine, CentreState *centre, Customer *customer, Job *job) {
    if (centre->present > centre->serving) count_preemption(engine, customer);
    suspend(engine, centre, customer, job);
    waiting_add(engine, centre, customer);
    dispatch_after(engine, centre, job->staff, false, centre->operations->traits);
}

void operations_withdraw(Engine *engine, Customer *customer) {
    CentreState *centre = customer->visits->centre;
    Job *job = job_of(engine, customer);
    JobState state = job_of(engine, job->leader)->state;
    bool is_alone = job->next == customer;
    if (is_alone && state <= JOB_RESUMING) {
        interruption_leave_queue(engine, centre, customer, FATE_ABANDONED);
    } else {
        Ticks wait = operations_wait_so_far(engine, customer);
        if (is_alone) {
            suspend(engine, centre, customer, job);
        } else {
            ring_leave(engine, centre, customer);
            centre->serving -= state != JOB_RESUMING;
            if (state == JOB_WORKING) integral_lower(&customer->visits->stranded, engine->now);
        }
        leave_unserved(engine, centre, customer, FATE_ABANDONED, wait);
        if (is_alone) dispatch_after(engine, centre, job->staff, true, centre->operations->traits);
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
