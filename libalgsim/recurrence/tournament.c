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

void tournament_enlarge(Tournament *tournament, Arena *arena) {
    enum { FIRST_SIZE = 8 };
    size_t size = tournament->size, all = size + tournament->unused;
    size_t count = size < FIRST_SIZE ? FIRST_SIZE : 2 * size;
    if (count > all) count = all;
    Ticks *times = NEW_ARRAY(arena, Ticks, count);
    for (size_t i = 0; i < size; i++) times[i] = tournament->nodes[i].time;
    *tournament = tournament_new(arena, count);
    tournament_fill(tournament, times, count);
    tournament->unused = all - count;
}
