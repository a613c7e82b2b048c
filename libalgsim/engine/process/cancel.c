/* cancele. The task leaves its wait and gives up what it holds at once. Later in the same instant
 * it returns from its calls, as after desista(), which frees its variables. */
#include "engine/centre.h"
#include "engine/customer.h"
#include "engine/process/actors.h"
#include "engine/process/joins.h"
#include "engine/process/messages.h"
#include "engine/process/monitors.h"
#include "engine/process/process.h"
#include "engine/routing.h"

static void leave_centre(Engine *engine, Process *process) {
    Customer *customer = process->object;
    /* Its own ao_sair may be cancelling it, or its visit may have ended in this instant. */
    if (engine->caller && engine->caller->customer == customer) return;
    routing_settle(engine, &engine->centres[process->value]);
    if (process->activity != ACTIVITY_AT_CENTRE) return;
    if (customer->visits)
        centre_withdraw(engine, customer);
    else /* outside a full centre */
        link_remove(&customer->link);
    process_add_wait(process, customer->waited);
    customer_free(engine, customer);
    process_wake(engine, process, false);
}

static void leave_join(Engine *engine, Process *process) {
    Process *other = process->object;
    bool withdraws = process->is_calling && other->activity == ACTIVITY_IN_MAILBOX;
    process_end_join(engine, process, false);
    if (withdraws) actors_withdraw(engine, other);
}

static void leave_wait(Engine *engine, Process *process) {
    events_cancel(&engine->events, &process->slot);
    switch (process->activity) {
    case ACTIVITY_HOLDING: process_wake(engine, process, 0); break;
    case ACTIVITY_JOINING: leave_join(engine, process); break;
    case ACTIVITY_JOINING_FIRST: joins_end_contest(engine, process, 0); break;
    case ACTIVITY_AT_CENTRE: leave_centre(engine, process); break;
    case ACTIVITY_ACQUIRING:
    case ACTIVITY_SENDING:
    case ACTIVITY_RECEIVING: messages_withdraw(engine, process); break;
    case ACTIVITY_AWAITING: await_expire(engine, process); break;
    case ACTIVITY_RETESTING: process->expired = true; break;
    case ACTIVITY_ON_CONDITION: monitors_leave_condition(engine, process); break;
    case ACTIVITY_SIGNALLING:
        link_remove(&process->link);
        process_end_wait(engine, process, false);
        break;
    default: break;
    }
}

void algsim_cancel(AlgSim *sim, AlgSimTask task, int line) {
    Engine *engine = running_engine(sim, line);
    Process *process = process_of(engine, task);
    if (!process || process->gave_up) return;
    if (process->activity == ACTIVITY_NEW) {
        link_remove(&process->link);
        process_discard(engine, process);
        return;
    }
    process->gave_up = true;
    leave_wait(engine, process);
    while (process->servers) {
        Customer *holder = process->servers;
        process->servers = (Customer *)holder->link.next;
        if (monitors_resume_signaller(engine, holder)) continue;
        centre_withdraw(engine, holder);
        customer_free(engine, holder);
    }
    messages_give_back(engine, process);
}
