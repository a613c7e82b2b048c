#include "engine/centre.h"

#include "engine/centre_steps.h"
#include "engine/operation_calls.h"
#include "engine/queries.h"
#include "engine/selector.h"

void centre_add_feature(CentreState *centre, unsigned feature) {
    if (!centre->features) {
        centre->serving = centre_serving(centre);
        centre->free = centre->allowed - centre->serving;
    }
    centre->features |= feature;
    centre_choose_steps(centre);
}

void centre_announce(Engine *engine, CentreState *centre) {
    if (centre->features & FEATURE_STATES) statistics_change_state(engine, centre);
    if (centre->features & FEATURE_SHIFTS) servers_update_duty(engine, centre);
    if (centre->features & FEATURE_JOCKEYING)
        engine->operation_calls->compare_lines(engine, centre);
    if (centre->features & FEATURE_COMPARED) selector_update(centre);
    if (centre->features & FEATURE_AWAITED) engine->process_calls->note_change(engine, centre);
}

bool centre_yields_to(const Engine *engine, const CentreState *centre, const Customer *newcomer) {
    return centre->spec->discipline == ALGSIM_DISCIPLINE_PREEMPTIVE &&
           victim_of_newcomer(engine, centre, newcomer, centre->features);
}

Ticks centre_wait_so_far(Engine *engine, const Customer *customer) {
    CentreState *centre = customer->visits->centre;
    if (centre->operations) return engine->operation_calls->wait_so_far(engine, customer);
    Ticks present = engine->now - customer->arrived;
    if (centre->sharing) {
        Ticks end = events_time(&centre->sharing->finishing, customer->node.position);
        return present - customer->work + (end - sharing_clock(engine, centre));
    }
    if (!customer->begun) return present;
    Ticks running = customer->slot ? engine->now - customer->since - centre->switch_time : 0;
    return present - (customer->work - customer->remaining) - (running > 0 ? running : 0);
}

void centre_count_unqueued(Engine *engine, const CentreState *centre, const Customer *customer) {
    Slice slice = engine_slice(engine);
    slice.batch = customer->batch;
    size_t row = customer->visits->recorder.row;
    accumulator_add(&engine->accumulator, slice, row, SUM_UNQUEUED_ABANDONED, 1);
    if (row != centre->spec->row)
        accumulator_add(&engine->accumulator, slice, centre->spec->row, SUM_UNQUEUED_ABANDONED, 1);
}

/* Takes a customer out of the centre unserved. */
static void remove_unserved(Engine *engine, CentreState *centre, Customer *customer, Fate fate) {
    unsigned features = centre->features;
    bool holds = customer->role == ROLE_HOLDER && customer->begun;
    Ticks wait = holds ? customer->since - customer->arrived : centre_wait_so_far(engine, customer);
    if (holds || features & FEATURE_SHARED || (customer->begun && customer->slot)) {
        if (features & FEATURE_SHARED)
            events_cancel(&centre->sharing->finishing, &customer->node.position);
        stop_working(engine, centre, customer, features);
        free_server(engine, centre, customer, features);
    } else if (customer->begun && !(features & FEATURE_PREEMPTS)) { /* to be resumed */
        link_remove(&customer->link);
    } else {
        centre->impatient -= customer->slot != 0;
        centre->discipline->remove(customer->visits->queue, customer);
        customer->visits->queue->count -= (features & FEATURE_ORDERED) != 0;
    }
    events_cancel(&engine->events, &customer->slot);
    give_up_place(centre, customer);
    record_unfinished_service(engine, customer, fate, wait, features);
}

void centre_lose_last(Engine *engine, CentreState *centre) {
    Customer *last = priority_queue_last(&centre->queues->ranked);
    remove_unserved(engine, centre, last, FATE_LOST);
    trace(engine, TRACE_LOSS, last, false, centre->features);
    routing_queue_move(engine, centre, last, ALGSIM_OUTLET_LOST);
}

void centre_preempt(Engine *engine, CentreState *centre) {
    for (WaitQueue *queue = centre->queues; queue < centre->queues + centre->queue_count; queue++) {
        for (Customer *victim;
             queue->count &&
             (victim = victim_for(engine, centre, queue, priority_queue_lowest(&queue->ranked),
                                  centre->features));) {
            queue->count--;
            displace(engine, centre, victim, centre->discipline->take(engine, queue),
                     centre->features);
        }
    }
}

void centre_dispatch(Engine *engine, CentreState *centre) {
    if (centre->operations)
        engine->operation_calls->dispatch(engine, centre);
    else
        dispatch(engine, centre, centre->features);
}

void centre_interrupt(Engine *engine, Customer *customer) {
    CentreState *centre = customer->visits->centre;
    take_off_server(engine, centre, customer, centre->features);
    note_preemption(engine, customer);
    if (centre->features & FEATURE_PREEMPTS)
        join_queue(engine, centre, customer, centre->features);
    else
        link_prepend(&centre->resumed, &customer->link);
}

ALWAYS_INLINE bool end_service(Engine *engine, CentreState *centre, Customer *customer,
                               unsigned features) {
    customer->slot = 0;
    if (!(features & FEATURE_SLICED) || customer->remaining <= centre->quantum) {
        finish(engine, centre, customer, features, SHAPE_ANY);
        return true;
    }
    if (centre->present > centre->serving) note_preemption(engine, customer);
    take_off_server(engine, centre, customer, features);
    join_queue(engine, centre, customer, features);
    dispatch(engine, centre, features);
    return false;
}

/* The usual kinds of centre have their own copies of the steps, without the tests for what they
 * cannot have. */
#define CENTRE_KINDS(X) /* name, the features that it has, those that it may have */               \
    X(queueing, 0, FEATURE_ORDERED | FEATURE_SIZED | FEATURE_CLASSES)                              \
    X(impatient, 0, FEATURE_ORDERED | FEATURE_CLASSES | FEATURE_PATIENCE)                          \
    X(sjf, FEATURE_ORDERED | FEATURE_SIZED | FEATURE_BY_SIZE, FEATURE_CLASSES)                     \
    X(srpt_alone,                                                                                  \
      FEATURE_ORDERED | FEATURE_SIZED | FEATURE_BY_SIZE | FEATURE_PREEMPTS | FEATURE_IN_PIECES |   \
          FEATURE_ONE_SERVER,                                                                      \
      0)                                                                                           \
    X(preemptive_alone,                                                                            \
      FEATURE_ORDERED | FEATURE_PREEMPTS | FEATURE_IN_PIECES | FEATURE_ONE_SERVER,                 \
      FEATURE_CLASSES)                                                                             \
    X(srpt,                                                                                        \
      FEATURE_ORDERED | FEATURE_SIZED | FEATURE_BY_SIZE | FEATURE_PREEMPTS | FEATURE_IN_PIECES,    \
      FEATURE_CLASSES)                                                                             \
    X(preemptive, FEATURE_ORDERED | FEATURE_PREEMPTS | FEATURE_IN_PIECES,                          \
      FEATURE_CLASSES | FEATURE_PATIENCE)                                                          \
    X(sliced, FEATURE_SLICED | FEATURE_IN_PIECES, FEATURE_CLASSES)                                 \
    X(shared, FEATURE_SHARED | FEATURE_SIZED | FEATURE_IN_PIECES, FEATURE_CLASSES | FEATURE_HELD)  \
    X(held, FEATURE_HELD, FEATURE_CLASSES | FEATURE_PATIENCE)                                      \
    X(other, 0, ~(unsigned)(FEATURE_OPERATED | FEATURE_ONE_SERVER))

#define KNOWN(has, may_have) (FEATURE_SOME | (has) | (centre->features & (may_have)))
#define DEFINE_STEPS(name, has, may_have)                                                          \
    static bool arrive_##name(Engine *engine, CentreState *centre, Customer *customer) {           \
        return arrive(engine, centre, customer, KNOWN(has, may_have), SHAPE_ANY);                  \
    }                                                                                              \
    static bool end_##name(Engine *engine, CentreState *centre, Customer *customer) {              \
        return end_service(engine, centre, customer, KNOWN(has, may_have));                        \
    }
CENTRE_KINDS(DEFINE_STEPS)

void centre_choose_steps(CentreState *centre) {
#define AS_KIND(name, has, may_have) {has, may_have, {arrive_##name, end_##name}},
    static const struct Kind {
        unsigned has, may_have;
        Steps steps;
    } kinds[] = {CENTRE_KINDS(AS_KIND)};
    if (centre->features & FEATURE_OPERATED) return; /* it was given its own */
    const struct Kind *kind = kinds;
    unsigned known = centre->queue.has_one_server ? FEATURE_ONE_SERVER : 0;
    while (((centre->features | (known & kind->has)) & ~kind->may_have) != kind->has) kind++;
    centre->steps = &kind->steps;
}

void centre_let_go(Engine *engine, Customer *customer, bool was_blocked) {
    ClassAtCentre *visits = customer->visits;
    CentreState *centre = visits->centre;
    unsigned features = centre->features;
    if (features & FEATURE_OPERATED) {
        engine->operation_calls->let_go(engine, customer, was_blocked);
        return;
    }
    bool stranded = features & FEATURE_NUMBERED && !(features & FEATURE_SHARED) &&
                    servers_is_broken(centre, customer);
    if (features & FEATURE_IN_PIECES)
        integral_move(stranded ? &visits->stranded : &visits->blocked,
                      server_time(engine, centre, features), -1);
    centre->free -= stranded;
    centre->leaving -= !was_blocked;
    customer->holding = false;
    leave(engine, centre, customer, customer->since, was_blocked ? TRACE_UNBLOCK : TRACE_END,
          features, SHAPE_ANY);
}

bool centre_end_patience(Engine *engine, Customer *customer) {
    CentreState *centre = customer->visits->centre;
    customer->slot = 0;
    centre->impatient--;
    /* A server that was freed in this instant serves it in time. */
    if (centre->leaving) routing_settle(engine, centre);
    if (centre->operations) engine->operation_calls->review_early(engine, centre);
    if (customer->begun) return false;
    centre_withdraw(engine, customer);
    return true;
}

void centre_withdraw(Engine *engine, Customer *customer) {
    CentreState *centre = customer->visits->centre;
    unsigned features = centre->features;
    if (features & FEATURE_OPERATED) {
        engine->operation_calls->withdraw(engine, customer);
        return;
    }
    remove_unserved(engine, centre, customer, FATE_ABANDONED);
    trace(engine, TRACE_ABANDON, customer, false, features);
    if (customer->begun || centre->sharing)
        centre_dispatch(engine, centre);
    else
        announce(engine, centre, features);
    if (features & FEATURE_BLOCKS) routing_admit_entrants(engine, centre);
}

bool centre_admit(Engine *engine, CentreState *centre, Customer *customer) {
    return centre_arrive(engine, centre, customer, SHAPE_ANY);
}
