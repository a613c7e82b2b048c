/* The time that a centre spends with 0, 1, 2, ... present. */
#ifndef REPLICATION_STATES_H
#define REPLICATION_STATES_H

#include "replication/accumulator.h"

/* A zeroed one has had nobody present since 0. */
typedef struct State {
    int64_t present;
    Ticks since;
} State;

/* Adds the state's time up to now, which lies in the window, to a centre's. */
static inline void state_add(Accumulator *accumulator, size_t centre, State state, Ticks now) {
    StateTimes *states = &accumulator->sample->states[centre];
    if (UNLIKELY((size_t)state.present >= states->time.count))
        state_times_reach(states, (size_t)state.present);
    states->time.items[state.present] += (double)(now - state.since) * accumulator->unit;
}

/* Finds the states in the visits themselves, where those come in order of both arrival and
 * departure, and each takes some time. The window must have been cut ahead. */
typedef struct StateMerger StateMerger;
StateMerger *states_new_merger(Accumulator *accumulator, size_t centre);
void states_merge_visits(StateMerger *merger, Visits visits);
/* Once the window has closed and the recorder has been flushed. */
void states_finish(StateMerger *merger);

#endif
