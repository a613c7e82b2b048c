/* The recurrence itself: each customer, in order of arrival, takes the server that is free first.
 */
#ifndef RECURRENCE_ROSTER_H
#define RECURRENCE_ROSTER_H

#include "recurrence/attempt.h"

/* Customers in the order that they reach a centre. */
typedef struct Convoy {
    Ticks *arrival;
    Ticks *entry, *work; /* into the network; received so far */
    size_t count;
} Convoy;

enum { FEW_SERVERS = 8 };

typedef struct Roster {
    size_t count; /* SIZE_MAX for infinitely many */
    bool sorts;   /* customers may overtake, and a next centre needs them in their new order */
    Ticks free[FEW_SERVERS]; /* when few: of the latest to start, then of the others, rising */

    /* Otherwise a tournament of those needed so far. Each node holds the loser of its match, and
     * node 0 the winner, so replacing the winner replays one path, whose nodes are known ahead. */
    struct Contender *nodes;
    struct Passenger *passengers; /* by server, when it sorts */
    size_t size;                  /* a power of 2 */
    int64_t started;
    const Attempt *attempt;
} Roster;

void roster_open(Roster *roster, const Attempt *attempt, double count, bool has_next);
/* Writes the departure of each customer of the convoy, whose work already includes this service.
 * A roster that sorts also writes in `sorted` those who have surely left by then, in their order:
 * no more than came, since each is the previous customer of a server that was taken. */
void roster_serve(Roster *roster, const Convoy *convoy, const Ticks *services, Ticks *departures,
                  Convoy *sorted);
/* When no more will come: up to BLOCK of the customers that sorting servers still hold. */
void roster_release(Roster *roster, Convoy *sorted);

#endif
