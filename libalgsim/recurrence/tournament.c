#include "recurrence/tournament.h"

#define NO_INDEX SIZE_MAX

Tournament tournament_new(Arena *arena, size_t room) {
    size_t size = 1;
    while (size < room) size *= 2;
    return (Tournament){arena_raw(arena, size, sizeof(Contender)), size, 0};
}

/* Each time climbs until it finds a match that nobody has reached, and waits there. */
void tournament_fill(Tournament *tournament, const Ticks *times, size_t count) {
    Contender *nodes = tournament->nodes;
    for (size_t node = 0; node < tournament->size; node++) nodes[node].index = NO_INDEX;
    for (size_t index = 0; index < tournament->size; index++) {
        Contender own = {index < count ? times[index] : TICKS_NEVER, index};
        size_t node = (tournament->size + index) / 2;
        for (; nodes[node].index != NO_INDEX; node /= 2) {
            Contender other = nodes[node];
            if (other.time > own.time) continue;
            nodes[node] = own;
            own = other;
        }
        nodes[node] = own;
    }
}

static Tournament with_zeros(Arena *arena, const Tournament *old, size_t zeros) {
    size_t count = old->size + zeros;
    Ticks *times = NEW_ARRAY(arena, Ticks, count);
    for (size_t i = 0; i < old->size; i++) times[i] = old->nodes[i].time;
    Tournament tournament = tournament_new(arena, count);
    tournament_fill(&tournament, times, count);
    tournament.unused = old->unused - zeros;
    return tournament;
}

Tournament tournament_of_zeros(Arena *arena, size_t count) {
    enum { FIRST_SIZE = 8 };
    return with_zeros(arena, &(Tournament){.unused = count},
                      count < FIRST_SIZE ? count : FIRST_SIZE);
}

void tournament_enlarge(Tournament *tournament, Arena *arena) {
    size_t size = tournament->size, unused = tournament->unused;
    *tournament = with_zeros(arena, tournament, unused < size ? unused : size);
}
