#include "replication/states.h"

struct StateMerger {
    Accumulator *accumulator;
    size_t centre;
    Ticks now;              /* the changes up to here have been counted */
    LIST(Ticks) departures; /* rising; those from `first` on are of the customers present now */
    size_t first;
    /* Of the blocks that lie wholly in the window, by state plus BLOCK: a service that rounds to no
     * time leaves before it comes. */
    LIST(Ticks) times;
};

StateMerger *states_new_merger(Accumulator *accumulator, size_t centre) {
    StateMerger *merger = NEW(accumulator->arena, StateMerger);
    *merger = (StateMerger){.accumulator = accumulator, .centre = centre};
    return merger;
}

/* Counts the present state's time up to `until`, as far as that is in the window. */
static void pass_time(StateMerger *merger, size_t present, Ticks until) {
    const Window *window = &merger->accumulator->window;
    if (until >= window->plan.first && merger->now <= window->close)
        state_add(merger->accumulator, merger->centre,
                  (State){(int64_t)present, ticks_max(merger->now, window->plan.start)},
                  ticks_min(until, window->close));
    merger->now = until;
}

/* Up to `until`, for those who came before index `end`. */
static void pass_departures(StateMerger *merger, size_t end, Ticks until) {
    for (; merger->first < end && merger->departures.items[merger->first] <= until; merger->first++)
        pass_time(merger, end - merger->first, merger->departures.items[merger->first]);
    pass_time(merger, end - merger->first, until);
}

/* A merge of arrivals and departures that takes no branch. Each step waits for the one before, so
 * several parts of a block are merged side by side. */
typedef struct Merge {
    size_t arrived, departed;
    Ticks now;
} Merge;
enum { PARTS = 4 };

ALWAYS_INLINE void merge_step(Merge *merge, const Ticks *arrivals, const Ticks *departures,
                              Ticks *times) {
    Ticks arrival = arrivals[merge->arrived], departure = departures[merge->departed];
    Ticks next = ticks_min(arrival, departure);
    times[(ptrdiff_t)(merge->arrived - merge->departed)] += next - merge->now;
    merge->now = next;
    size_t arrives = arrival < departure;
    merge->arrived += arrives;
    merge->departed += 1 - arrives;
}

/* Where the merge stands after so many steps. The departures begin with the `earlier` customers. */
static Merge merge_after(const Ticks *arrivals, const Ticks *departures, size_t earlier,
                         size_t count, size_t steps, Ticks start) {
    size_t low = 0, high = steps < count ? steps : count;
    while (low < high) {
        size_t arrived = (low + high) / 2, departed = steps - arrived - 1;
        if (departed >= earlier + count || arrivals[arrived] < departures[departed])
            low = arrived + 1;
        else
            high = arrived;
    }
    size_t departed = steps - low;
    Ticks now =
        ticks_max(low ? arrivals[low - 1] : start, departed ? departures[departed - 1] : start);
    return (Merge){low, departed, now};
}

static void merge_block(StateMerger *merger, const Ticks *arrivals, size_t count) {
    const Ticks *departures = merger->departures.items + merger->first;
    size_t pending = merger->departures.count - merger->first, earlier = pending - count, gone = 0;
    while (merger->times.count <= BLOCK + pending)
        ARENA_PUSH(merger->accumulator->arena, merger->times, 0);
    for (size_t span = pending; span > 1; span -= span / 2)
        gone += span / 2 & -(size_t)(departures[gone + span / 2 - 1] <= arrivals[count - 1]);

    /* The merge ends with the last arrival. */
    size_t steps = count + gone, share = steps / PARTS;
    Ticks *times = merger->times.items + BLOCK + earlier;
    Merge parts[PARTS];
#pragma GCC unroll 4
    for (size_t p = 0; p < PARTS; p++)
        parts[p] = merge_after(arrivals, departures, earlier, count, p * share, merger->now);
    for (size_t step = 0; step < share; step++)
#pragma GCC unroll 4
        for (size_t p = 0; p < PARTS; p++) merge_step(&parts[p], arrivals, departures, times);
    for (size_t step = PARTS * share; step < steps; step++)
        merge_step(&parts[PARTS - 1], arrivals, departures, times);
    merger->first += gone;
    merger->now = arrivals[count - 1];
}

static void append_departures(StateMerger *merger, Visits visits) {
    size_t present = merger->departures.count - merger->first;
    if (!merger->departures.items ||
        merger->departures.count + visits.count > merger->departures.room) {
        const Ticks *kept = present ? merger->departures.items + merger->first : NULL;
        if (!merger->departures.items || 2 * (present + visits.count) > merger->departures.room) {
            merger->departures.room = 4 * (present + visits.count);
            merger->departures.items =
                arena_raw(merger->accumulator->arena, merger->departures.room, sizeof(Ticks));
        }
        if (kept) memmove(merger->departures.items, kept, present * sizeof(Ticks));
        merger->first = 0;
        merger->departures.count = present;
    }
    memcpy(merger->departures.items + merger->departures.count, visits.departure,
           visits.count * sizeof(Ticks));
    merger->departures.count += visits.count;
}

void states_merge_visits(StateMerger *merger, Visits visits) {
    const Window *window = &merger->accumulator->window;
    if (merger->now > window->close) return;
    append_departures(merger, visits);
    Ticks last = visits.arrival[visits.count - 1];
    /* A state that lasts no time still counts as reached, which the merge would miss at the close.
     */
    if (merger->now >= window->plan.first && last < window->close &&
        visits.departure[visits.count - 1] > last) {
        merge_block(merger, visits.arrival, visits.count);
        return;
    }
    size_t before = merger->departures.count - visits.count;
    for (size_t i = 0; i < visits.count; i++)
        pass_departures(merger, before + i, visits.arrival[i]);
}

void states_finish(StateMerger *merger) {
    pass_departures(merger, merger->departures.count, merger->accumulator->window.close);
    for (size_t present = 0; BLOCK + present < merger->times.count; present++)
        if (merger->times.items[BLOCK + present])
            state_add(merger->accumulator, merger->centre, (State){(int64_t)present, 0},
                      merger->times.items[BLOCK + present]);
}
