/* The one source of summary.h, which summary_sse2.c, summary_avx2.c and summary_avx512.c each
 * build.
 */
#include "random/vector.h"
#include "replication/summary.h"

VECTOR_INLINE Ticks total(Bits sums) { return (Ticks)vector_fold(vector_plus, sums); }

/* The items from i on, with `filler` in the lanes past the count. */
VECTOR_INLINE Bits load_part(const Ticks *items, size_t i, size_t count, bool is_whole,
                             Ticks filler) {
    if (is_whole) return vector_load(&items[i]);
    Bits inside = -((vector_lanes() + (i - count)) >> 63);
    return (vector_load(&items[i]) & inside) | ((uint64_t)filler & ~inside);
}

/* So few that they stay in the 16 registers of SSE2 and AVX2. */
typedef struct Lanes {
    /* As vector_later sees them. GCC would keep each twice if it changed its type in the loop. */
    Reals first_arrival, last_arrival, last_departure, longest_wait, longest_response;
    Bits wait, work, response, waited, bits;
} Lanes;

/* A lane past the count holds a visit of no length, which adds nothing. */
VECTOR_INLINE void add_lanes(Lanes *lanes, Visits v, size_t i, bool is_whole, bool has_work,
                             Ticks *waits, Ticks *responses) {
#define COLUMN(name) load_part(v.name, i, v.count, is_whole, v.arrival[0])
    Bits arrival = COLUMN(arrival), departure = COLUMN(departure);
    Bits wait = COLUMN(start) - arrival, response = departure - arrival;
    if (has_work) {
        Bits work = load_part(v.work, i, v.count, is_whole, 0);
        wait = COLUMN(end) - arrival - work;
        lanes->work += work;
    }
#undef COLUMN
    vector_store(&waits[i], wait);
    vector_store(&responses[i], response);
    lanes->first_arrival = VECTOR_INTRINSIC(min_pd)((Reals)arrival, lanes->first_arrival);
    lanes->last_arrival = VECTOR_INTRINSIC(max_pd)((Reals)arrival, lanes->last_arrival);
    lanes->last_departure = VECTOR_INTRINSIC(max_pd)((Reals)departure, lanes->last_departure);
    lanes->longest_wait = VECTOR_INTRINSIC(max_pd)((Reals)wait, lanes->longest_wait);
    lanes->longest_response = VECTOR_INTRINSIC(max_pd)((Reals)response, lanes->longest_response);
    lanes->wait += wait;
    lanes->response += response;
    lanes->waited -= (Bits)((Reals)wait > 0);
    lanes->bits |= response | departure;
}

VECTOR_INLINE int64_t count_in_target(Visits v, Ticks target) {
    Bits late = {0};
    for (size_t i = 0; i < v.count; i += VECTOR_WIDTH) {
        bool is_whole = i + VECTOR_WIDTH <= v.count;
        Bits delay = load_part(v.start, i, v.count, is_whole, 0) -
                     load_part(v.arrival, i, v.count, is_whole, 0);
        late += ((uint64_t)target - delay) >> 63;
    }
    return (int64_t)v.count - total(late);
}

VECTOR_INLINE void summarise_with(bool has_work, Visits v, Summary *summary, Ticks *waits,
                                  Ticks *responses) {
    Lanes lanes = {.first_arrival = (Reals)((Bits){0} + TICKS_FAR)};
    size_t i = 0;
    for (; i + VECTOR_WIDTH <= v.count; i += VECTOR_WIDTH)
        add_lanes(&lanes, v, i, true, has_work, waits, responses);
    if (i < v.count) add_lanes(&lanes, v, i, false, has_work, waits, responses);
    summary->first_arrival = (Ticks)vector_fold(vector_earlier, (Bits)lanes.first_arrival);
    summary->last_arrival = (Ticks)vector_fold(vector_later, (Bits)lanes.last_arrival);
    summary->last_departure = (Ticks)vector_fold(vector_later, (Bits)lanes.last_departure);
    summary->longest_wait = (Ticks)vector_fold(vector_later, (Bits)lanes.longest_wait);
    summary->longest_response = (Ticks)vector_fold(vector_later, (Bits)lanes.longest_response);
    summary->wait = total(lanes.wait);
    summary->response = total(lanes.response);
    summary->work = has_work ? total(lanes.work) : ticks_minus(summary->response, summary->wait);
    summary->waited = total(lanes.waited);
    summary->is_out_of_range = vector_fold(vector_or, lanes.bits) >= TICKS_FAR;
}

static VECTOR_TARGET void summarise(const Visits *visits, Ticks target, Summary *summary,
                                    Ticks *waits, Ticks *responses) {
    if (visits->work)
        summarise_with(true, *visits, summary, waits, responses);
    else
        summarise_with(false, *visits, summary, waits, responses);
    summary->in_target = target < 0 ? 0 : count_in_target(*visits, target);
}

static VECTOR_TARGET Excess excess(const Ticks *times, size_t count, Ticks instant) {
    Bits counts = {0}, sums = {0}, first = (Bits){0} + TICKS_FAR;
    for (size_t i = 0; i < count; i += VECTOR_WIDTH) {
        Bits time = load_part(times, i, count, i + VECTOR_WIDTH <= count, instant);
        Bits is_after = -(((uint64_t)instant - time) >> 63);
        counts -= is_after;
        sums += (time - (uint64_t)instant) & is_after;
        first = vector_earlier(first, (time & is_after) | (TICKS_FAR & ~is_after));
    }
    return (Excess){total(counts), total(sums), (Ticks)vector_fold(vector_earlier, first)};
}

const SummaryPasses VECTOR_NAME(summary) = {summarise, excess};
