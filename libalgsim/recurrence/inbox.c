#include "recurrence/inbox.h"

#include <stdlib.h>

enum { BUCKETS_EACH = 2, FREE_LOOKS = 256 };

void transits_grow(Transits *transits, Arena *arena) {
    transits->room = transits->room ? 2 * transits->room : 32;
    transits->items =
        arena_copy(arena, transits->items, transits->count, transits->room, sizeof(Transit));
}

static inline bool precedes(const Transit *a, const Transit *b) {
    return a->time != b->time ? a->time < b->time : a->order < b->order;
}

static int by_arrival(const void *a, const void *b) { return precedes(b, a) - precedes(a, b); }

/* For transits that are nearly in order. */
static void sort_by_insertion(Transit *transits, size_t count) {
    enum { MOST_MOVES_EACH = 16 };
    size_t moves = 0;
    for (size_t i = 1; i < count; i++) {
        if (LIKELY(transits[i - 1].time < transits[i].time)) continue;
        Transit own = transits[i];
        size_t at = i;
        for (; at > 0 && precedes(&own, &transits[at - 1]); at--) transits[at] = transits[at - 1];
        transits[at] = own;
        if ((moves += i - at) <= MOST_MOVES_EACH * count) continue;
        qsort(transits, count, sizeof *transits, by_arrival);
        return;
    }
}

/* Arrivals are spread evenly enough in time that this leaves few out of order. */
static void sort_into_buckets(const Sorter *sorter, size_t count, Ticks first, Ticks last) {
    size_t bucket_count = BUCKETS_EACH * count;
    uint32_t *starts = sorter->buckets, *buckets = starts + bucket_count + 1;
    double per_tick = (double)(bucket_count - 1) / ((double)ticks_minus(last, first) + 1);
    memset(starts, 0, (bucket_count + 1) * sizeof *starts);
    for (size_t i = 0; i < count; i++) {
        buckets[i] = (uint32_t)(int64_t)((double)(sorter->ready[i].time - first) * per_tick);
        starts[buckets[i] + 1]++;
    }
    uint32_t before = 0;
    for (size_t bucket = 0; bucket < bucket_count; bucket++)
        starts[bucket] = before += starts[bucket];
    for (size_t i = 0; i < count; i++) sorter->sorted[starts[buckets[i]]++] = sorter->ready[i];
}

static void make_room(Sorter *sorter, Arena *arena, size_t room) {
    *sorter =
        (Sorter){arena_raw(arena, room, sizeof(Transit)), arena_raw(arena, room, sizeof(Transit)),
                 arena_raw(arena, (BUCKETS_EACH + 1) * room + 1, sizeof(uint32_t)), room};
}

bool inbox_take(Inbox *inbox, Sorter *sorter, Arena *arena, Ticks until, Transits *taken) {
    Transit *transits = inbox->transits.items;
    size_t count = inbox->transits.count, ready = 0, kept = 0;
    /* The debt is twice those last kept, less an allowance for each call. */
    inbox->debt -= inbox->debt < FREE_LOOKS ? inbox->debt : FREE_LOOKS;
    if (count < inbox->debt && until != TICKS_NEVER) return false;
    if (count > sorter->room) make_room(sorter, arena, inbox->transits.room);

    Ticks first = TICKS_NEVER, last = 0;
    bool is_sorted = true;
    for (size_t i = 0; i < count; i++) {
        /* A time that has wrapped stays behind. The accumulator has seen it, and ends the attempt.
         */
        bool is_ready = (uint64_t)transits[i].time < (uint64_t)until;
        Ticks time = transits[i].time & -(Ticks)is_ready;
        is_sorted &= (time >= last) | !is_ready;
        last = ticks_max(last, time);
        first = ticks_min(first, transits[i].time & INT64_MAX);
        *(is_ready ? &sorter->ready[ready] : &transits[kept]) = transits[i];
        ready += is_ready;
        kept += !is_ready;
    }
    inbox->transits.count = kept;
    inbox->debt = 2 * kept;
    if (!is_sorted) sort_into_buckets(sorter, ready, first, last);
    *taken = (Transits){is_sorted ? sorter->ready : sorter->sorted, ready, ready};
    sort_by_insertion(taken->items, ready);
    return true;
}
