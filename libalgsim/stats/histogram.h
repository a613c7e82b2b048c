/* Counts of values at least 0, in buckets narrow enough for percentiles within 1%. A zeroed
 * Histogram is empty. */
#ifndef STATS_HISTOGRAM_H
#define STATS_HISTOGRAM_H

#include "random/simd.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* A value's key is the exponent and first fraction bits of its double, so no bucket is wider than
 * 1/128 of its values. Zeros have several slots, since repeated increments of one would queue up.
 */
enum {
    HISTOGRAM_FRACTION_BITS = 7,
    HISTOGRAM_KEY_SHIFT = 52 - HISTOGRAM_FRACTION_BITS,
    HISTOGRAM_KEY_LIMIT = 1 << (63 - HISTOGRAM_KEY_SHIFT), /* above every key */
    HISTOGRAM_ZERO_SLOTS = 8
};

/* A slot's count is split, so that the part in constant use is small enough to stay in cache. */
typedef struct Histogram {
    uint16_t *low;
    uint64_t *carries;         /* of 65,536 each; NULL until the first */
    uint32_t first_key, width; /* the keys whose slots follow those of the zeros */
} Histogram;

void histogram_carry(Histogram *histogram, const uint16_t *slot);
void histogram_add_outside(Histogram *histogram, uint32_t key);

static inline void histogram_count(Histogram *histogram, uint16_t *slot) {
    if (__builtin_expect(++*slot == 0, 0)) histogram_carry(histogram, slot);
}

static inline void histogram_add(Histogram *histogram, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint32_t key = (uint32_t)(bits >> HISTOGRAM_KEY_SHIFT) % HISTOGRAM_KEY_LIMIT;
    /* Zero waits come unpredictably, so they take no branch. */
    uint32_t positive = -(uint32_t)(key != 0), offset = (key - histogram->first_key) & positive;
    if (__builtin_expect(offset < histogram->width, 1))
        histogram_count(histogram, &histogram->low[offset + (HISTOGRAM_ZERO_SLOTS & positive)]);
    else
        histogram_add_outside(histogram, key);
}

/* As histogram_add of each (double)ticks * unit, and several times faster in multiples of 16. */
enum { HISTOGRAM_BLOCK = 256 }; /* the most at a time */
void histogram_add_ticks(Histogram *histogram, SimdLevel level, const int64_t *ticks, size_t count,
                         double unit);
void histogram_add_reals(Histogram *histogram, SimdLevel level, const double *values, size_t count);

void histogram_merge(Histogram *into, const Histogram *from);
void histogram_clear(Histogram *histogram); /* keeps its memory */
void histogram_free(Histogram *histogram);
uint64_t histogram_total(const Histogram *histogram);
/* The count in the buckets of lower keys. */
uint64_t histogram_count_below(const Histogram *histogram, uint32_t key);
/* For each rising rank from 1 to the total, the value of that rank. */
void histogram_values_at(const Histogram *histogram, const uint64_t *ranks, double *values,
                         size_t count);

/* The buckets that are not empty, rising, for files and plots: start with *cursor at 0. */
typedef struct Bucket {
    uint32_t key; /* 0 for zeros; below HISTOGRAM_KEY_LIMIT */
    uint64_t count;
} Bucket;
bool histogram_next(const Histogram *histogram, size_t *cursor, Bucket *bucket);
void histogram_add_bucket(Histogram *histogram, Bucket bucket);
double histogram_key_floor(uint32_t key); /* the bucket ends at the floor of key + 1 */

#endif
