/* The waiters on one number, each with the value at which it wants to be tested again. A treap in
 * order of that value, in which each node knows the oldest waiter below it. */
#ifndef ENGINE_PROCESS_TRIGGERS_H
#define ENGINE_PROCESS_TRIGGERS_H

#include <stdint.h>

typedef struct Trigger {
    struct Trigger *child[2], *oldest;
    double bound;
    uint64_t serial; /* differs between any two triggers */
    int64_t ticket;  /* of its waiter; lower is older */
} Trigger;

void triggers_add(Trigger **root, Trigger *trigger);
void triggers_remove(Trigger **root, const Trigger *trigger);
/* The oldest with a bound from `low` to `high`, or NULL. */
Trigger *triggers_oldest(Trigger *root, double low, double high);

#endif
