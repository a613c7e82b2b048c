/* Whatever ends a job's wait or its service early: a preemption, a failure, the end of a slice,
 * giving up, or being pushed out. */
#ifndef ENGINE_OPERATIONS_INTERRUPTION_H
#define ENGINE_OPERATIONS_INTERRUPTION_H

#include "engine/operations/job.h"

/* For one who waits. */
void interruption_leave_queue(Engine *engine, CentreState *centre, Customer *customer, Fate fate);
/* For those who wait, under PREEMPTIVA or SRPT. */
void interruption_preempt(Engine *engine, CentreState *centre);
/* Whether a full centre takes the newcomer all the same, at the cost of one who waits. */
bool interruption_makes_room(Engine *engine, CentreState *centre, const Customer *newcomer);
void interruption_end_slice(Engine *engine, CentreState *centre, Customer *customer, Job *job);

#endif
