#include "engine/process/backlog.h"

#include "engine/process/process.h"
#include "stats/steadiness.h"

/* The network's sums already count a stage. */
static bool is_in_backlog(const Process *process) {
    return (process->activity == ACTIVITY_AWAITING || process->activity == ACTIVITY_ON_CONDITION) &&
           !(process->type->traits & ALGSIM_PROCESS_IS_ENDLESS) && !process_customer(process);
}

bool backlog_of_tasks_grew(const Engine *engine) {
    const Processes *processes = engine->processes;
    if (!processes || !events_pending(&engine->events)) return false;
    double started = 0, backlog = 0, most_alive = (double)processes->all.count;
    LIST_EACH (process, processes->all) {
        started += (*process)->generation + ((*process)->activity != ACTIVITY_ENDED);
        backlog += is_in_backlog(*process);
    }
    /* Steady growth sets its records at half of the run on average; a crowd at the start, early. */
    return steadiness_exceeds_chance(backlog, started) &&
           processes->record_times > (1 - STEADINESS_LEVELLED) * most_alive * (double)engine->now;
}
