#include "engine/operations/ring.h"

#include "engine/operations/job_steps.h"
#include "engine/operations/waiting.h"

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

void ring_leave(Engine *engine, CentreState *centre, Customer *customer) {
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
