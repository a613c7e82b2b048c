/* The random events that load a centre, and how many of each size the whole experiment should have
 * seen. The counts are the model's where it gives them, since a run cannot count what it missed. */
#ifndef THEORY_WORKLOAD_H
#define THEORY_WORKLOAD_H

#include "theory/analysis.h"

typedef struct WorkEvents {
    EventCause cause;
    double count;
    double size; /* in time of one server: work brought, or work lost */
} WorkEvents;

typedef struct Workload {
    LIST(WorkEvents) list; /* to be freed */
    double customers;      /* expected */
    double of_arrivals;    /* the largest squared coefficient of variation of its sources */
    double
        unseen_share; /* of the work, where its mean is that of a run that may have missed some */
    bool is_known;    /* the model gives the rate of every class */
} Workload;

/* Replaces the list with that of this centre. */
void workload_of(Workload *workload, const Analysis *analysis, size_t index);
/* The same for the times for which a semaphore is held, in units of their mean. False where the
 * program's code draws nothing heavier than an exponential. */
bool workload_of_semaphore(Workload *workload, const Analysis *analysis, const PassiveQueue *queue);

#endif
