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
typedef struct PartialSums {
    /* As vector_later sees them. GCC would keep each twice if it changed its type in the loop. */
    Reals first_arrival, last_arrival, last_departure, longest_wait, longest_response;
    Bits wait, work, response, waited, bits;
} PartialSums;

/* A lane past the count holds a visit of no length, which adds nothing. */
VECTOR_INLINE void add_lanes(PartialSums *lanes, Visits v, size_t i, bool is_whole, bool has_work,
                             Ticks *waits, Ticks *responses) {
#define COLUMN(name) load_part(v.name, i, v.count, is_whole, v.arrival[v.count - 1])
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

VECTOR_INLINE void fold_lanes(PartialSums lanes, bool has_work, Summary *summary) {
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

VECTOR_INLINE void summarise_with(bool has_work, Visits v, Summary *summary, Ticks *waits,
                                  Ticks *responses) {
    PartialSums lanes = {.first_arrival = (Reals)((Bits){0} + TICKS_FAR)};
    size_t i = 0;
    for (; i + VECTOR_WIDTH <= v.count; i += VECTOR_WIDTH)
        add_lanes(&lanes, v, i, true, has_work, waits, responses);
    if (i < v.count) add_lanes(&lanes, v, i, false, has_work, waits, responses);
    fold_lanes(lanes, has_work, summary);
}

static VECTOR_TARGET void summarise(const Visits *visits, Ticks target, Summary *summary,
                                    Ticks *waits, Ticks *responses) {
    if (visits->work)
        summarise_with(true, *visits, summary, waits, responses);
    else
        summarise_with(false, *visits, summary, waits, responses);
    summary->in_target = target < 0 ? 0 : count_in_target(*visits, target);
}

/* All ones in the lanes whose time is before the instant. */
VECTOR_INLINE Bits before(Bits times, Ticks instant) {
    return -((times - (uint64_t)instant) >> 63);
}

/* `lanes` has the visits up to the ith, and the instant falls in the vector that follows. Those
 * before the one at `from` have left by then. Three counts share a lane, to be folded together. */
VECTOR_INLINE Prefix prefix_at(const PartialSums *lanes, Visits v, size_t from, size_t i,
                               bool is_whole, Ticks instant) {
    enum { FIELD = 16 };
    Bits arrival = load_part(v.arrival, i, v.count, is_whole, instant);
    Bits has_come = before(arrival, instant), at = (Bits){0} + (uint64_t)instant;
    Bits start = load_part(v.start, i, v.count, is_whole, instant);
    Bits departure = load_part(v.departure, i, v.count, is_whole, instant);
    Bits wait = (start - arrival) & has_come, response = (departure - arrival) & has_come;
    Bits to_start = (vector_later(start, at) - at) & has_come;
    Bits to_departure = (vector_later(departure, at) - at) & has_come;
    Bits gone = -(before(departure, instant) & has_come);
    for (size_t k = from; k < i; k += VECTOR_WIDTH) {
        to_start += vector_later(vector_load(&v.start[k]), at) - at;
        to_departure += vector_later(vector_load(&v.departure[k]), at) - at;
        gone -= before(vector_load(&v.departure[k]), instant);
    }
    Bits waited = lanes->waited + (-wait >> 63);
    uint64_t counts = (uint64_t)total(-has_come + (waited << FIELD) + (gone << 2 * FIELD));
    int64_t count = (int64_t)i + (uint16_t)counts;
    Ticks to_end = total(to_departure);
    return (Prefix){
        count,
        (uint16_t)(counts >> FIELD),
        total(lanes->wait + wait),
        total(lanes->response + response),
        {total(to_start), to_end, to_end, count - (int64_t)(from + (counts >> 2 * FIELD))}};
}

static VECTOR_TARGET bool summarise_and_cut(const Visits *visits, Summary *summary, Ticks *waits,
                                            Ticks *responses, Cuts *cuts) {
    enum { RECENT = 16 }; /* as a rule, only so many of the latest to arrive are still there */
    const Visits v = *visits;
    PartialSums lanes = {.first_arrival = (Reals)((Bits){0} + TICKS_FAR)};
    Bits falls = {0};
    Reals older_departures = {0};
    size_t i = 0, cut = 0;
    for (; i + VECTOR_WIDTH < v.count; i += VECTOR_WIDTH) {
        size_t recent = i < RECENT ? 0 : i - RECENT;
        for (; cuts->instants[cut] <= v.arrival[i + VECTOR_WIDTH - 1]; cut++) {
            Ticks instant = cuts->instants[cut];
            bool have_left = (Ticks)vector_fold(vector_later, (Bits)older_departures) < instant;
            cuts->prefixes[cut] = prefix_at(&lanes, v, have_left ? recent : 0, i, true, instant);
        }
        older_departures =
            VECTOR_INTRINSIC(max_pd)((Reals)vector_load(&v.departure[recent]), older_departures);
        falls |= vector_load(&v.arrival[i + 1]) - vector_load(&v.arrival[i]);
        add_lanes(&lanes, v, i, true, false, waits, responses);
    }
    for (; cut < cuts->count; cut++)
        cuts->prefixes[cut] = prefix_at(&lanes, v, 0, i, false, cuts->instants[cut]);
    add_lanes(&lanes, v, i, false, false, waits, responses);
    for (; i + 1 < v.count; i++) falls |= (uint64_t)ticks_minus(v.arrival[i + 1], v.arrival[i]);
    fold_lanes(lanes, false, summary);
    return !(vector_fold(vector_or, falls) >> 63);
}

static VECTOR_TARGET Ticks longest(const Ticks *durations, size_t count) {
    Bits most = {0};
    for (size_t i = 0; i < count; i += VECTOR_WIDTH)
        most = vector_later(load_part(durations, i, count, false, 0), most);
    return (Ticks)vector_fold(vector_later, most);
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

const SummaryPasses VECTOR_NAME(summary) = {summarise, summarise_and_cut, longest, excess};
