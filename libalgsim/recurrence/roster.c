#include "recurrence/roster.h"

#include <math.h>

typedef struct Contender {
    Ticks free;
    size_t server;
} Contender;

typedef struct Passenger {
    Ticks entry, work;
    int64_t order; /* of starting, which settles ties */
} Passenger;

/* The free times of a server that has had no customer, and of one that does not exist. */
#define UNUSED INT64_C(-1)
#define ABSENT TICKS_NEVER

/* Doubles the tournament, adding unused servers. */
static void enlarge(Roster *roster) {
    size_t old = roster->size, size = old ? 2 * old : 1;
    Contender *nodes = arena_raw(roster->attempt->arena, size, sizeof *nodes);
    Contender *winners = arena_raw(roster->attempt->arena, 2 * size, sizeof *winners);
    for (size_t i = 0; i < old; i++) winners[size + roster->nodes[i].server] = roster->nodes[i];
    for (size_t i = old; i < size; i++)
        winners[size + i] = (Contender){i < roster->count ? UNUSED : ABSENT, i};

    Passenger *passengers = NULL;
    if (roster->sorts) {
        passengers = NEW_ARRAY(roster->attempt->arena, Passenger, size);
        for (size_t i = 0; i < old; i++) passengers[i] = roster->passengers[i];
    }
    for (size_t node = size - 1; node > 0; node--) {
        Contender left = winners[2 * node], right = winners[2 * node + 1];
        bool right_wins = right.free < left.free ||
                          (right.free == left.free && passengers &&
                           passengers[right.server].order < passengers[left.server].order);
        winners[node] = right_wins ? right : left;
        nodes[node] = right_wins ? left : right;
    }
    nodes[0] = winners[1];
    roster->nodes = nodes;
    roster->passengers = passengers;
    roster->size = size;
}

static bool needs_tournament(const Roster *roster) {
    return roster->sorts || (roster->count > FEW_SERVERS && roster->count < SIZE_MAX);
}

void roster_open(Roster *roster, const Attempt *attempt, double count, bool has_next) {
    *roster = (Roster){.count = count < INFINITY ? (size_t)count : SIZE_MAX,
                       .sorts = has_next && count > 1,
                       .attempt = attempt};
    for (size_t i = 0; i < FEW_SERVERS; i++) roster->free[i] = i < roster->count ? 0 : ABSENT;
    if (needs_tournament(roster)) enlarge(roster);
}

/* a < b ? below : otherwise, which a compiler would turn into an unpredictable branch. */
ALWAYS_INLINE Ticks choose_below(Ticks a, Ticks b, Ticks below, Ticks otherwise) {
    __asm__("cmp %[b], %[a]\n\tcmovl %[below], %[result]"
            : [result] "+r"(otherwise)
            : [a] "r"(a), [b] "r"(b), [below] "r"(below)
            : "cc");
    return otherwise;
}

/* The width is a constant, so the free times stay in registers and nothing branches. */
ALWAYS_INLINE void serve_few(Roster *roster, size_t width, const Ticks *arrivals,
                             const Ticks *services, Ticks *departures, size_t count) {
    Ticks free[FEW_SERVERS];
#pragma GCC unroll 8
    for (size_t s = 0; s < width; s++) free[s] = roster->free[s];
    for (size_t i = 0; i < count; i++) {
        Ticks latest = free[0], arrival = arrivals[i];
        /* Both starts are worked out before the choice, which shortens the chain of customers. */
        Ticks start =
            choose_below(latest, free[1], ticks_max(latest, arrival), ticks_max(free[1], arrival));
        departures[i] = free[0] = ticks_plus(start, services[i]);
#pragma GCC unroll 8
        for (size_t s = 1; s < width; s++) {
            Ticks later = ticks_max(free[s], latest);
            free[s] = s + 1 < width ? ticks_min(free[s + 1], later) : later;
        }
    }
#pragma GCC unroll 8
    for (size_t s = 0; s < width; s++) roster->free[s] = free[s];
}

/* Replays the matches of the last winner, and returns the new one. */
ALWAYS_INLINE Contender replay(Contender *nodes, size_t size, const Passenger *passengers,
                               bool sorts, Contender own) {
    for (size_t node = (size + own.server) / 2; node > 0; node /= 2) {
        Contender other = nodes[node];
        size_t loses = other.free < own.free;
        if (sorts && __builtin_expect(other.free == own.free, 0))
            loses = passengers[other.server].order < passengers[own.server].order;
        size_t exchange = (own.server ^ other.server) & -loses;
        nodes[node].free = ticks_max(own.free, other.free);
        nodes[node].server = other.server ^ exchange;
        own = (Contender){ticks_min(own.free, other.free), own.server ^ exchange};
    }
    return own;
}

ALWAYS_INLINE void let_go(const Passenger *passengers, Contender first, Convoy *sorted) {
    if (first.free == UNUSED) return;
    size_t at = sorted->count++;
    sorted->arrival[at] = first.free;
    sorted->entry[at] = passengers[first.server].entry;
    sorted->work[at] = passengers[first.server].work;
}

/* Serves from customer i on, and returns the first for whom the tournament is too small. */
ALWAYS_INLINE size_t serve_many(Roster *roster, bool sorts, const Convoy *convoy, size_t i,
                                const Ticks *services, Ticks *departures, Convoy *sorted) {
    const Roster own = *roster;
    const Convoy in = *convoy;
    Contender first = own.nodes[0];
    Ticks patience = own.size < own.count ? 0 : TICKS_NEVER;
    for (; i < in.count && ticks_minus(first.free, in.arrival[i]) <= patience; i++) {
        if (sorts) {
            let_go(own.passengers, first, sorted);
            own.passengers[first.server] = (Passenger){in.entry[i], in.work[i], roster->started++};
        }
        departures[i] = first.free = ticks_plus(ticks_max(first.free, in.arrival[i]), services[i]);
        first = replay(own.nodes, own.size, own.passengers, sorts, first);
    }
    own.nodes[0] = first;
    return i;
}

static void serve_by_tournament(Roster *roster, const Convoy *convoy, const Ticks *services,
                                Ticks *departures, Convoy *sorted) {
    sorted->count = 0;
    for (size_t i = 0;; enlarge(roster)) {
        i = roster->sorts ? serve_many(roster, true, convoy, i, services, departures, sorted)
                          : serve_many(roster, false, convoy, i, services, departures, sorted);
        if (i == convoy->count) return;
    }
}

void roster_serve(Roster *roster, const Convoy *convoy, const Ticks *services, Ticks *departures,
                  Convoy *sorted) {
    const Ticks *arrivals = convoy->arrival;
    size_t count = convoy->count;
    if (needs_tournament(roster)) {
        serve_by_tournament(roster, convoy, services, departures, sorted);
        return;
    }
    switch (roster->count) {
    case 1:
        roster->attempt->passes->serve_alone(roster->free[0], arrivals, services, departures,
                                             count);
        roster->free[0] = departures[count - 1];
        break;
    case 2: serve_few(roster, 2, arrivals, services, departures, count); break;
    case 3: serve_few(roster, 3, arrivals, services, departures, count); break;
    case 4: serve_few(roster, 4, arrivals, services, departures, count); break;
    default: serve_few(roster, FEW_SERVERS, arrivals, services, departures, count); break;
    case SIZE_MAX:
        for (size_t i = 0; i < count; i++) departures[i] = ticks_plus(arrivals[i], services[i]);
    }
}

void roster_release(Roster *roster, Convoy *sorted) {
    sorted->count = 0;
    Contender *first = roster->nodes;
    while (roster->sorts && first->free != ABSENT && sorted->count < BLOCK) {
        let_go(roster->passengers, *first, sorted);
        *first = replay(roster->nodes, roster->size, roster->passengers, true,
                        (Contender){ABSENT, first->server});
    }
}
