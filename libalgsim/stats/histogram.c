#include "stats/histogram.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { OCTAVE = 1 << HISTOGRAM_FRACTION_BITS, CARRY_SHIFT = 16 };

static size_t slot_count(const Histogram *histogram) {
    return histogram->low ? HISTOGRAM_ZERO_SLOTS + (size_t)histogram->width : 0;
}

static uint64_t slot_value(const Histogram *histogram, size_t slot) {
    uint64_t carries = histogram->carries ? histogram->carries[slot] : 0;
    return histogram->low[slot] + (carries << CARRY_SHIFT);
}

static bool has_key(const Histogram *histogram, uint32_t key) {
    return key - histogram->first_key < histogram->width;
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

void histogram_carry(Histogram *histogram, size_t slot) { carries_of(histogram)[slot]++; }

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
    if (!histogram->width || key < first) first = octave ? octave : 1;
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

void histogram_merge(Histogram *into, const Histogram *from) {
    Bucket bucket;
    for (size_t cursor = 0; histogram_next(from, &cursor, &bucket);)
        histogram_add_bucket(into, bucket);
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

uint64_t histogram_total(const Histogram *histogram) {
    uint64_t total = 0;
    for (size_t slot = 0, end = slot_count(histogram); slot < end; slot++)
        total += slot_value(histogram, slot);
    return total;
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
    if (!bucket.key) return 0;
    double low = histogram_key_floor(bucket.key), high = histogram_key_floor(bucket.key + 1);
    if (!isfinite(high)) return low;
    uint64_t beside = count_of(histogram, bucket.key - 1) + count_of(histogram, bucket.key + 1);
    if (bucket.count / TOWERING >= beside) return shortest_decimal(low, high);
    return low + (high - low) * (((double)rank - 0.5) / (double)bucket.count);
}

void histogram_values_at(const Histogram *histogram, const uint64_t *ranks, double *values,
                         size_t count) {
    size_t cursor = 0;
    uint64_t before = 0;
    Bucket bucket = {0, 0};
    for (size_t i = 0; i < count; i++) {
        for (Bucket next; before + bucket.count < ranks[i];) {
            if (!histogram_next(histogram, &cursor, &next)) break;
            before += bucket.count;
            bucket = next;
        }
        values[i] = value_in(histogram, bucket, ranks[i] - before);
    }
}
