/* The recurrence: where a customer's stay is known when it arrives, or soon after, no event list is
 * needed. It reads the event engine's streams and follows its sample path. */
#ifndef RECURRENCE_RECURRENCE_H
#define RECURRENCE_RECURRENCE_H

#include "replication/run.h"

/* Working memory, kept from one replication to the next on a thread. */
typedef struct Recurrence Recurrence;
Recurrence *recurrence_new(void);
void recurrence_free(Recurrence *recurrence);

/* Whether it is worth trying. The answer holds for every run that differs only in its key. */
bool recurrence_applies(Recurrence *recurrence, const Run *run, const Sample *sample);
/* As engine_run, for the run last asked about. It abandons, setting run->events_only, what only the
 * event engine can finish. */
bool recurrence_run(AlgSim *sim, Recurrence *recurrence, Run *run, Sample *sample);

#endif
