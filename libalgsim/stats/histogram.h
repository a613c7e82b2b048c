/* Counts of values at least 0, in buckets narrow enough for percentiles within 1%. A zeroed
 * Histogram is empty. */
#ifndef STATS_HISTOGRAM_H
#define STATS_HISTOGRAM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* A value's key is the exponent and first fraction bits of its double. */
enum { HISTOGRAM_FRACTION_BITS = 6, HISTOGRAM_KEY_SHIFT = 52 - HISTOGRAM_FRACTION_BITS };

typedef struct Histogram {
    uint64_t *counts;          /* counts[0] is for zeros, counts[i] for the key key_before + i */
    uint32_t key_before, size; /* size counts the slot for zeros too */
} Histogram;

void histogram_add_outside(Histogram *histogram, uint32_t key);

static inline void histogram_add(Histogram *histogram, double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    uint32_t key = (uint32_t)(bits >> HISTOGRAM_KEY_SHIFT);
    /* Zero waits come unpredictably, so they take no branch. Slot 0 wraps to fail the test. */
    uint32_t slot = key - histogram->key_before;
    slot = (slot | -(uint32_t)(slot == 0)) & -(uint32_t)(key != 0);
    if (__builtin_expect(slot < histogram->size, 1))
        histogram->counts[slot]++;
    else
        histogram_add_outside(histogram, key);
}

void histogram_merge(Histogram *into, const Histogram *from);
void histogram_clear(Histogram *histogram); /* keeps its memory */
void histogram_free(Histogram *histogram);
uint64_t histogram_total(const Histogram *histogram);
/* For each rising rank from 1 to the total, the value of that rank. */
void histogram_values_at(const Histogram *histogram, const uint64_t *ranks, double *values,
                         size_t count);

/* The buckets that are not empty, rising, for files and plots: start with *cursor at 0. */
typedef struct Bucket {
    uint32_t key; /* 0 for zeros */
    uint64_t count;
} Bucket;
bool histogram_next(const Histogram *histogram, size_t *cursor, Bucket *bucket);
void histogram_add_bucket(Histogram *histogram, Bucket bucket);
double histogram_key_floor(uint32_t key); /* the bucket ends at the floor of key + 1 */

#endif
