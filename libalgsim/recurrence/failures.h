/* A lone server that fails. Its up and down times do not depend on the customers, so a service is
 * simply laid over them. Since it may then come in pieces, the accumulator is told the server's
 * time.
 */
#ifndef RECURRENCE_FAILURES_H
#define RECURRENCE_FAILURES_H

#include "recurrence/attempt.h"

typedef struct Failures {
    Ticks up_since, failure; /* the present up time */
    Ticks limit;             /* the failure or the end of Queue.slice, whichever is first */
    Stream uptimes, repairs;
} Failures;

struct Queue;
struct ClassAtQueue;

void failures_open(struct Queue *queue);
/* The first instant from `time` on at which the server is up. */
Ticks failures_skip(struct Queue *queue, Ticks time);
/* Each is for a stay that reaches the limit. The first returns when the work ends. */
Ticks failures_serve(struct Queue *queue, struct ClassAtQueue *visits, Ticks start, Ticks work);
void failures_block(struct Queue *queue, struct ClassAtQueue *visits, Ticks from, Ticks to);
/* Once the window has closed. */
void failures_finish(struct Queue *queue);

#endif
