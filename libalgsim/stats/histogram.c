#include "stats/histogram.h"

#include "base/memory.h"
#include "stats/slots.h"

#include <emmintrin.h>
#include <math.h>
#include <stdlib.h>

enum { OCTAVE = 1 << HISTOGRAM_FRACTION_BITS, CARRY_SHIFT = 16 };

/* Slots are summed and merged this many at a time; their number is always a multiple of it. */
enum { GROUP = sizeof(__m128i) / sizeof(uint16_t) };

static size_t slot_count(const Histogram *histogram) {
    return histogram->low ? HISTOGRAM_ZERO_SLOTS + (size_t)histogram->width : 0;
}

static uint64_t slot_value(const Histogram *histogram, size_t slot) {
    uint64_t carries = histogram->carries ? histogram->carries[slot] : 0;
    return histogram->low[slot] + (carries << CARRY_SHIFT);
}

static bool has_key(const Histogram *histogram, uint32_t key) {
    return key && key - histogram->first_key < histogram->width;
}

static size_t slot_of(const Histogram *histogram, uint32_t key) {
    return key ? HISTOGRAM_ZERO_SLOTS + (size_t)(key - histogram->first_key) : 0;
}

static uint64_t count_of(const Histogram *histogram, uint32_t key) {
    return has_key(histogram, key) ? slot_value(histogram, slot_of(histogram, key)) : 0;
}

static uint64_t *carries_of(Histogram *histogram) {
    if (!histogram->carries)
        histogram->carries = memory_zeroed(slot_count(histogram), sizeof(uint64_t));
    return histogram->carries;
}

void histogram_carry(Histogram *histogram, const uint16_t *slot) {
    carries_of(histogram)[slot - histogram->low]++;
}

/* A copy of the slots with `width` keys, of which the first `shift` are new. Frees the old. */
static void *widened(void *old, size_t size, size_t old_width, size_t shift, size_t width) {
    char *slots = memory_zeroed(HISTOGRAM_ZERO_SLOTS + width, size);
    if (old) {
        size_t zeros = HISTOGRAM_ZERO_SLOTS * size;
        memcpy(slots, old, zeros);
        memcpy(slots + zeros + shift * size, (char *)old + zeros, old_width * size);
    }
    free(old);
    return slots;
}

/* Grows by whole octaves. Key 0 has slots of its own, but histogram_add reaches them only when
 * there are others, so a first zero brings the octave of 1. */
static void reach(Histogram *histogram, uint32_t key) {
    enum { KEY_OF_ONE = 1023 * OCTAVE };
    uint32_t first = histogram->first_key, end = first + histogram->width;
    uint32_t octave = key ? key / OCTAVE * OCTAVE : KEY_OF_ONE;
    if (!histogram->width || key < first) first = octave;
    if (key >= end) end = octave + OCTAVE;
    uint32_t shift = histogram->width ? histogram->first_key - first : 0, width = end - first;
    histogram->low = widened(histogram->low, sizeof(uint16_t), histogram->width, shift, width);
    if (histogram->carries)
        histogram->carries =
            widened(histogram->carries, sizeof(uint64_t), histogram->width, shift, width);
    histogram->first_key = first;
    histogram->width = width;
}

static void add_to_slot(Histogram *histogram, size_t slot, uint64_t count) {
    count += histogram->low[slot];
    histogram->low[slot] = (uint16_t)count;
    if (count >> CARRY_SHIFT) carries_of(histogram)[slot] += count >> CARRY_SHIFT;
}

void histogram_add_bucket(Histogram *histogram, Bucket bucket) {
    if (!histogram->low || (bucket.key && !has_key(histogram, bucket.key)))
        reach(histogram, bucket.key);
    add_to_slot(histogram, slot_of(histogram, bucket.key), bucket.count);
}

void histogram_add_outside(Histogram *histogram, uint32_t key) {
    histogram_add_bucket(histogram, (Bucket){key, 1});
}

static bool all_are_equal(const int32_t *slots, size_t count) {
    return !((slots[0] ^ slots[count - 1]) | (slots[1] ^ slots[count / 2])) &&
           memcmp(slots, slots + 1, (count - 1) * sizeof *slots) == 0;
}

/* The arguments are those of a SlotFinder. Returns how many it added, from the first on. */
static inline __attribute__((always_inline)) size_t add_by_vectors(Histogram *histogram,
                                                                   SimdLevel level,
                                                                   const void *items, size_t count,
                                                                   double unit) {
    static SlotFinder *const finders[] = {slots_find_sse2, slots_find_avx2, slots_find_avx512};
    _Alignas(64) int32_t slots[HISTOGRAM_BLOCK];
    size_t whole = count & -((size_t)SLOTS_STEP << level);
    if (whole && !finders[level](histogram, items, whole, unit, slots)) whole = 0;
    uint16_t *keyed = whole ? histogram->low + HISTOGRAM_ZERO_SLOTS : NULL;
    /* As for a constant service, or an overloaded queue, where each count would wait for the last.
     */
    bool is_one_slot = whole && all_are_equal(slots, whole);
    if (is_one_slot) add_to_slot(histogram, HISTOGRAM_ZERO_SLOTS + (size_t)slots[0], whole);
    for (const int32_t *slot = slots; !is_one_slot && slot < slots + whole; slot += SLOTS_STEP)
#pragma GCC unroll 4
        for (size_t i = 0; i < SLOTS_STEP; i++) histogram_count(histogram, &keyed[slot[i]]);
    return whole;
}

void histogram_add_ticks(Histogram *histogram, SimdLevel level, const int64_t *ticks, size_t count,
                         double unit) {
    for (size_t i = add_by_vectors(histogram, level, ticks, count, unit); i < count; i++)
        histogram_add(histogram, (double)ticks[i] * unit);
}

void histogram_add_reals(Histogram *histogram, SimdLevel level, const double *values,
                         size_t count) {
    for (size_t i = add_by_vectors(histogram, level, values, count, 0); i < count; i++)
        histogram_add(histogram, values[i]);
}

bool histogram_next(const Histogram *histogram, size_t *cursor, Bucket *bucket) {
    size_t slot = *cursor, end = slot_count(histogram);
    *bucket = (Bucket){0, 0};
    for (; slot < end && slot < HISTOGRAM_ZERO_SLOTS; slot++)
        bucket->count += slot_value(histogram, slot);
    for (; slot < end && !bucket->count; slot++)
        *bucket = (Bucket){histogram->first_key + (uint32_t)(slot - HISTOGRAM_ZERO_SLOTS),
                           slot_value(histogram, slot)};
    *cursor = slot;
    return bucket->count != 0;
}

static __m128i group_at(const Histogram *histogram, size_t slot) {
    return _mm_loadu_si128((const __m128i *)&histogram->low[slot]);
}

static void add_slots(Histogram *into, size_t to, const Histogram *from, size_t first, size_t end) {
    for (size_t slot = first; slot < end; slot += GROUP, to += GROUP) {
        __m128i a = group_at(into, to), b = group_at(from, slot), sum = _mm_add_epi16(a, b);
        bool fits = _mm_movemask_epi8(_mm_cmpeq_epi16(sum, _mm_adds_epu16(a, b))) == 0xffff;
        if (fits && !from->carries)
            _mm_storeu_si128((__m128i *)&into->low[to], sum);
        else
            for (size_t i = 0; i < GROUP; i++)
                add_to_slot(into, to + i, slot_value(from, slot + i));
    }
}

void histogram_merge(Histogram *into, const Histogram *from) {
    if (!from->low) return;
    /* Any key of an octave brings all of it. */
    uint32_t lowest = from->first_key + 1, highest = from->first_key + from->width - 1;
    if (!has_key(into, lowest)) reach(into, lowest);
    if (!has_key(into, highest)) reach(into, highest);
    add_slots(into, 0, from, 0, HISTOGRAM_ZERO_SLOTS);
    add_slots(into, slot_of(into, lowest) - 1, from, HISTOGRAM_ZERO_SLOTS, slot_count(from));
}

void histogram_clear(Histogram *histogram) {
    if (histogram->low) memset(histogram->low, 0, slot_count(histogram) * sizeof(uint16_t));
    free(histogram->carries);
    histogram->carries = NULL;
}

void histogram_free(Histogram *histogram) {
    free(histogram->low);
    free(histogram->carries);
    *histogram = (Histogram){0};
}

static uint64_t sum_of_slots(const Histogram *histogram, size_t first, size_t end) {
    __m128i zero = _mm_setzero_si128(), sums = zero;
    size_t slot = first;
    for (; slot + GROUP <= end; slot += GROUP) {
        __m128i group = group_at(histogram, slot);
        __m128i low_bytes = _mm_sad_epu8(group & _mm_set1_epi16(0xff), zero);
        __m128i high_bytes = _mm_sad_epu8(_mm_srli_epi16(group, 8), zero);
        sums += low_bytes + (high_bytes << 8);
    }
    uint64_t sum = (uint64_t)(sums[0] + sums[1]);
    for (; slot < end; slot++) sum += histogram->low[slot];
    for (slot = first; histogram->carries && slot < end; slot++)
        sum += histogram->carries[slot] << CARRY_SHIFT;
    return sum;
}

uint64_t histogram_count_below(const Histogram *histogram, uint32_t key) {
    if (!key || !histogram->low) return 0;
    size_t end = key < histogram->first_key ? HISTOGRAM_ZERO_SLOTS
                 : has_key(histogram, key)  ? slot_of(histogram, key)
                                            : slot_count(histogram);
    return sum_of_slots(histogram, 0, end);
}

uint64_t histogram_total(const Histogram *histogram) {
    return histogram_count_below(histogram, HISTOGRAM_KEY_LIMIT);
}

double histogram_key_floor(uint32_t key) {
    uint64_t bits = (uint64_t)key << HISTOGRAM_KEY_SHIFT;
    double floor;
    memcpy(&floor, &bits, sizeof floor);
    return floor;
}

/* The number with the fewest digits from low to high, both included: rounding may have put a value
 * such as 2 just below its own bucket. */
static double shortest_decimal(double low, double high) {
    double middle = low + (high - low) / 2;
    if (!(low > 1e-18 && high < 1e18)) return middle;
    for (int places = -(int)floor(log10(high));; places++) {
        double power = pow(10, abs(places));
        double x = places < 0 ? round(middle / power) * power : round(middle * power) / power;
        if (low <= x && x <= high) return x;
    }
}

/* A bucket that towers over both neighbours holds one repeated value, most likely a round one that
 * the model states. Any other holds values that are spread evenly. */
static double value_in(const Histogram *histogram, Bucket bucket, uint64_t rank) {
    enum { TOWERING = 4 };
    double low = histogram_key_floor(bucket.key), high = histogram_key_floor(bucket.key + 1);
    if (!isfinite(high)) return low;
    uint64_t beside = count_of(histogram, bucket.key - 1) + count_of(histogram, bucket.key + 1);
    if (bucket.count / TOWERING >= beside) return shortest_decimal(low, high);
    return low + (high - low) * (((double)rank - 0.5) / (double)bucket.count);
}

void histogram_values_at(const Histogram *histogram, const uint64_t *ranks, double *values,
                         size_t count) {
    uint64_t before = sum_of_slots(histogram, 0, histogram->low ? HISTOGRAM_ZERO_SLOTS : 0);
    uint64_t zeros = before;
    size_t slot = HISTOGRAM_ZERO_SLOTS, end = slot_count(histogram);
    for (size_t i = 0; i < count; i++) {
        values[i] = 0;
        if (ranks[i] <= zeros || !end) continue;
        for (size_t stride = OCTAVE / 2; stride; stride /= GROUP) {
            for (; slot + stride < end; slot += stride) {
                uint64_t through = before + sum_of_slots(histogram, slot, slot + stride);
                if (through >= ranks[i]) break;
                before = through;
            }
        }
        Bucket bucket = {histogram->first_key + (uint32_t)(slot - HISTOGRAM_ZERO_SLOTS),
                         slot_value(histogram, slot)};
        values[i] = value_in(histogram, bucket, ranks[i] - before);
    }
}
