/* Some times, of which the earliest is replaced again and again: when each server is free, say.
 * Each node holds the loser of its match, and node 0 the winner, so a replacement replays one path,
 * whose nodes are known ahead, and takes no branch. */
#ifndef RECURRENCE_TOURNAMENT_H
#define RECURRENCE_TOURNAMENT_H

#include "replication/clock.h"
#include "replication/containers.h"

typedef struct Contender {
    Ticks time;
    size_t index;
} Contender;

typedef struct Tournament {
    Contender *nodes;
    size_t size;   /* a power of 2 */
    size_t unused; /* times of 0 that are left out until they are needed */
} Tournament;

/* With room for so many times, and none yet. */
Tournament tournament_new(Arena *arena, size_t room);
/* Replaces all the times. Of equal ones, the first wins. */
void tournament_fill(Tournament *tournament, const Ticks *times, size_t count);
/* Of so many times of 0, as for servers that have had no customer. */
static inline Tournament tournament_of_zeros(Arena *arena, size_t count) {
    return (Tournament){NEW(arena, Contender), 1, count - 1};
}
void tournament_enlarge(Tournament *tournament, Arena *arena);

/* The earliest time, or any that is at most `now`. */
ALWAYS_INLINE Ticks tournament_first(Tournament *tournament, Arena *arena, Ticks now) {
    if (UNLIKELY(tournament->unused) && tournament->nodes->time > now)
        tournament_enlarge(tournament, arena);
    return tournament->nodes->time;
}

/* `orders`, by index, settles ties where they matter; else it is NULL. Returns the new winner. */
ALWAYS_INLINE Contender tournament_replay(Contender *nodes, size_t size, Contender own,
                                          const int64_t *orders) {
    for (size_t node = (size + own.index) / 2; node > 0; node /= 2) {
        Contender other = nodes[node];
        if (orders && UNLIKELY(other.time == own.time)) {
            bool loses = orders[other.index] < orders[own.index];
            nodes[node] = loses ? own : other;
            own = loses ? other : own;
            continue;
        }
        /* A compiler would make this an unpredictable branch. */
        Contender loser = other;
        __asm__("cmp %[time], %[other_time]\n\t"
                "cmovl %[time], %[loser_time]\n\t"
                "cmovl %[index], %[loser_index]\n\t"
                "cmovl %[other_time], %[time]\n\t"
                "cmovl %[other_index], %[index]"
                : [time] "+&r"(own.time), [index] "+&r"(own.index), [loser_time] "+&r"(loser.time),
                  [loser_index] "+&r"(loser.index)
                : [other_time] "r"(other.time), [other_index] "r"(other.index)
                : "cc");
        nodes[node].time = loser.time;
        nodes[node].index = loser.index;
    }
    return own;
}

ALWAYS_INLINE void tournament_replace_first(Tournament *tournament, Ticks time) {
    Contender *nodes = tournament->nodes;
    Contender first =
        tournament_replay(nodes, tournament->size, (Contender){time, nodes->index}, NULL);
    nodes->time = first.time;
    nodes->index = first.index;
}

#endif
