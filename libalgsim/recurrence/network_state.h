/* What the two ways of taking visits in order of time have in common: the open sources' entries,
 * the routes, and the count of those who must be followed. */
#ifndef RECURRENCE_NETWORK_STATE_H
#define RECURRENCE_NETWORK_STATE_H

#include "recurrence/arrivals.h"

typedef struct Network {
    Attempt *attempt;
    /* Makes up to so many moves and entries. False once there is none left up to `until`. */
    bool (*advance)(struct Network *network, Ticks until, int steps);
    Ticks limit;        /* the first time that it cannot hold */
    int moves_per_step; /* the most arrivals and departures, overflows aside */
    int64_t overflows;  /* past the window */

    NextHop **entrances; /* by class */
    size_t next_entry, entry_count;
    Pool customers;
    int64_t entered, members;
    int64_t due;     /* who entered by the close, and have a move to make */
    Ticks last_exit; /* of those who were due, and were let out ahead of time */
    Ticks close, now;
    Ticks entries[BLOCK_ROOM];
    uint32_t classes[BLOCK];
} Network;

/* Each gives the Network at the start of its own state. */
Network *plain_network_open(Attempt *attempt);
Network *general_network_open(Attempt *attempt);

void network_init(Network *network, Attempt *attempt);
NextHop *network_open_hop(const Attempt *attempt, const Target *target, Fate fate);
void network_draw_entries(Network *network);

/* When an open source next sends somebody; TICKS_FAR if none ever will. */
ALWAYS_INLINE Ticks network_next_entry(Network *network) {
    if (UNLIKELY(network->next_entry == network->entry_count)) network_draw_entries(network);
    return network->entries[network->next_entry];
}

typedef struct Trip {
    Ticks entry, waited; /* into the network; since, this visit included */
} Trip;

ALWAYS_INLINE Trip network_begin_trip(Network *network, Ticks now) {
    network->entered++;
    network->due += now <= network->close;
    return (Trip){now, 0};
}

ALWAYS_INLINE void network_end_trip(Network *network, Trip trip, uint32_t class_id,
                                    Destination exit, Ticks now) {
    Recorder *trips = network->attempt->accumulator.trips;
    network->due -= trip.entry <= network->close;
    if (trips)
        recorder_push(&trips[class_id], attempt_fate(exit), trip.entry,
                      ticks_plus(trip.entry, trip.waited), now);
}

ALWAYS_INLINE Destination network_follow(const Network *network, NextHop *next_hop) {
    Destination destination = next_hop_next(next_hop);
    return LIKELY(destination > TO_FIRST_WAYPOINT)
               ? destination
               : selector_follow(network->attempt->model, network->attempt->selectors, destination);
}

#endif
