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

typedef struct Lanes {
    Bits first_arrival, last_arrival, last_departure;
    Bits longest_wait, longest_response;
    Bits wait, work, response, waited, late, response_bits, departure_bits;
} Lanes;

/* A lane past the count holds a visit of no length, which adds nothing. */
VECTOR_INLINE void add_lanes(Lanes *lanes, Visits v, size_t i, bool is_whole, bool has_work,
                             Ticks target, Ticks *waits, Ticks *responses) {
#define COLUMN(name) load_part(v.name, i, v.count, is_whole, v.arrival[0])
    Bits arrival = COLUMN(arrival), departure = COLUMN(departure);
    Bits delay = COLUMN(start) - arrival, wait = delay, response = departure - arrival;
    if (has_work) {
        Bits work = load_part(v.work, i, v.count, is_whole, 0);
        wait = COLUMN(end) - arrival - work;
        lanes->work += work;
    }
#undef COLUMN
    vector_store(&waits[i], wait);
    vector_store(&responses[i], response);
    lanes->first_arrival = vector_earlier(lanes->first_arrival, arrival);
    lanes->last_arrival = vector_later(lanes->last_arrival, arrival);
    lanes->last_departure = vector_later(lanes->last_departure, departure);
    lanes->longest_wait = vector_later(wait, lanes->longest_wait);
    lanes->longest_response = vector_later(response, lanes->longest_response);
    lanes->wait += wait;
    lanes->response += response;
    lanes->waited += -wait >> 63;
    lanes->late += ((uint64_t)target - delay) >> 63;
    lanes->response_bits |= response;
    lanes->departure_bits |= departure;
}

VECTOR_INLINE void summarise_with(bool has_work, Visits v, Ticks target, Summary *summary,
                                  Ticks *waits, Ticks *responses) {
    Lanes lanes = {.first_arrival = (Bits){0} + TICKS_FAR};
    size_t i = 0;
    for (; i + VECTOR_WIDTH <= v.count; i += VECTOR_WIDTH)
        add_lanes(&lanes, v, i, true, has_work, target, waits, responses);
    if (i < v.count) add_lanes(&lanes, v, i, false, has_work, target, waits, responses);
    summary->first_arrival = (Ticks)vector_fold(vector_earlier, lanes.first_arrival);
    summary->last_arrival = (Ticks)vector_fold(vector_later, lanes.last_arrival);
    summary->last_departure = (Ticks)vector_fold(vector_later, lanes.last_departure);
    summary->longest_wait = (Ticks)vector_fold(vector_later, lanes.longest_wait);
    summary->longest_response = (Ticks)vector_fold(vector_later, lanes.longest_response);
    summary->wait = total(lanes.wait);
    summary->response = total(lanes.response);
    summary->work = has_work ? total(lanes.work) : ticks_minus(summary->response, summary->wait);
    summary->waited = total(lanes.waited);
    summary->in_target = target < 0 ? 0 : (int64_t)v.count - total(lanes.late);
    summary->response_bits = vector_fold(vector_or, lanes.response_bits);
    summary->departure_bits = vector_fold(vector_or, lanes.departure_bits);
}

static VECTOR_TARGET void summarise(const Visits *visits, Ticks target, Summary *summary,
                                    Ticks *waits, Ticks *responses) {
    if (visits->work)
        summarise_with(true, *visits, target, summary, waits, responses);
    else
        summarise_with(false, *visits, target, summary, waits, responses);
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
