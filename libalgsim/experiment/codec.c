#include "experiment/codec.h"

#include "stats/pool.h"

#include <math.h>

/* Keeps the totals of any number of buckets within 64 bits. */
#define MOST_IN_BUCKET (UINT64_C(1) << 46)

/* Seven bits a byte, lowest first: most of a shard is small counts. */
void encode_integer(FILE *stream, uint64_t value) {
    for (; value >= 0x80; value >>= 7) putc_unlocked((int)(value & 0x7f) | 0x80, stream);
    putc_unlocked((int)value, stream);
}

void encode_real(FILE *stream, double value) { fwrite_unlocked(&value, sizeof value, 1, stream); }

void encode_bytes(FILE *stream, const void *bytes, size_t size) {
    encode_integer(stream, size);
    fwrite_unlocked(bytes, 1, size, stream);
}

static void encode_batch(FILE *stream, const Batch *batch, const Sample *sample) {
    encode_real(stream, batch->duration);
    for (size_t row = 0; row < sample->row_count; row++)
        for (int sum = 0; sum < SUM_COUNT; sum++) encode_real(stream, batch->rows[row].sum[sum]);
    for (size_t i = 0; i < sample->measure_count; i++) {
        const Moments *moments = &batch->measures[i];
        encode_real(stream, moments->weight);
        encode_real(stream, moments->mean);
        encode_real(stream, moments->squares);
        encode_real(stream, moments->lowest);
        encode_real(stream, moments->highest);
    }
}

static void encode_histogram(FILE *stream, const Histogram *histogram) {
    Bucket bucket;
    uint32_t key = 0;
    for (size_t cursor = 0; histogram_next(histogram, &cursor, &bucket); key = bucket.key) {
        encode_integer(stream, bucket.count);
        encode_integer(stream, bucket.key - key);
    }
    encode_integer(stream, 0);
}

/* Those of the rows, then those of the measures. */
static Spread *spread_at(const Sample *sample, size_t i) {
    return i < sample->row_count ? &sample->spreads[i]
                                 : &sample->measure_spreads[i - sample->row_count];
}

static void encode_sums(FILE *stream, const Sample *sample) {
    encode_integer(stream, sample->batch_count);
    for (size_t i = 0; i < sample->batch_count; i++)
        encode_batch(stream, &sample->batches[i], sample);
    for (size_t i = 0; i < sample->row_count + sample->measure_count; i++) {
        encode_histogram(stream, &spread_at(sample, i)->wait);
        encode_histogram(stream, &spread_at(sample, i)->response);
    }
}

void encode_sample(FILE *stream, const Sample *sample) {
    encode_integer(stream, sample->row_count);
    encode_integer(stream, SUM_COUNT);
    encode_real(stream, sample->last_clock);
    encode_integer(stream, sample->task_backlogs);
    encode_sums(stream, sample);
    for (size_t centre = 0; sample->states && centre < sample->centre_count; centre++) {
        encode_integer(stream, sample->states[centre].time.count);
        LIST_EACH (time, sample->states[centre].time) encode_real(stream, *time);
        encode_real(stream, sample->states[centre].longest_queue);
    }
    encode_integer(stream, sample->period_count);
    for (size_t i = 0; i < sample->period_count; i++)
        encode_sums(stream, &sample->periods.items[i]);
}

static int reject(Decoder *decoder) {
    decoder->bad = true;
    decoder->next = decoder->end;
    return 0;
}

uint64_t decode_integer(Decoder *decoder, uint64_t most) {
    uint64_t value = 0;
    for (unsigned shift = 0; shift < 64 && decoder_left(decoder); shift += 7) {
        unsigned char byte = (unsigned char)*decoder->next++;
        value |= (uint64_t)(byte & 0x7f) << shift;
        if (value > most) break;
        if (byte < 0x80) return value;
    }
    return (uint64_t)reject(decoder);
}

/* Extreme durations can make an engine's sums overflow, which only costs them their values. */
static double decode_sum(Decoder *decoder) {
    double value;
    if (decoder_left(decoder) < sizeof value) return reject(decoder);
    memcpy(&value, decoder->next, sizeof value);
    decoder->next += sizeof value;
    return value;
}

double decode_real(Decoder *decoder) {
    double value = decode_sum(decoder);
    return isfinite(value) ? value : reject(decoder);
}

Decoder decode_bytes(Decoder *decoder) {
    size_t size = decode_integer(decoder, UINT64_MAX);
    if (size > decoder_left(decoder)) size = (size_t)reject(decoder);
    decoder->next += size;
    return (Decoder){decoder->next - size, decoder->next, decoder->bad};
}

/* How much of a sample a file holds. Rows and sums are only ever added at the end, and those that
 * an older file lacks have no value. */
typedef struct Extent {
    size_t rows, sums;
} Extent;

static Extent decode_extent(Decoder *decoder, uint64_t format, const Model *model) {
    enum { SUMS_OF_FORMAT_1 = 21 };
    if (format == 1) return (Extent){model->network_row + 1, SUMS_OF_FORMAT_1};
    size_t rows = decode_integer(decoder, model->row_count);
    return (Extent){rows, decode_integer(decoder, SUM_COUNT)};
}

static void decode_batch(Decoder *decoder, Extent extent, Batch *batch, const Sample *sample) {
    batch->duration = decode_real(decoder);
    for (size_t row = 0; row < sample->row_count; row++)
        for (size_t sum = 0; sum < SUM_COUNT; sum++)
            batch->rows[row].sum[sum] = row < extent.rows && sum < extent.sums ? decode_sum(decoder)
                                        : row < extent.rows && sum == SUM_UNQUEUED_ABANDONED ? 0
                                                                                             : NAN;
    for (size_t i = 0; i < sample->measure_count; i++) {
        Moments *moments = &batch->measures[i];
        moments->weight = decode_real(decoder);
        moments->mean = decode_sum(decoder);
        moments->squares = decode_sum(decoder);
        moments->lowest = decode_real(decoder);
        moments->highest = decode_real(decoder);
    }
}

static void decode_histogram(Decoder *decoder, Histogram *histogram) {
    Bucket bucket = {0, 0};
    while ((bucket.count = decode_integer(decoder, MOST_IN_BUCKET))) {
        bucket.key += (uint32_t)decode_integer(decoder, HISTOGRAM_KEY_LIMIT - 1 - bucket.key);
        histogram_add_bucket(histogram, bucket);
    }
}

static size_t decode_batch_count(Decoder *decoder, Extent extent, uint64_t replications) {
    size_t batches = decode_integer(decoder, replications > 1 ? 1 : POOL_MOST_UNITS);
    if (!batches || batches * extent.rows * extent.sums * sizeof(double) > decoder_left(decoder))
        batches = (size_t)reject(decoder) + 1;
    return batches;
}

static void decode_sums(Decoder *decoder, Extent extent, Sample *sample) {
    sample->batch_count = sample->batch_limit;
    for (size_t i = 0; i < sample->batch_count; i++)
        decode_batch(decoder, extent, &sample->batches[i], sample);
    for (size_t i = 0; i < sample->row_count + sample->measure_count; i++) {
        if (i >= extent.rows && i < sample->row_count) continue;
        decode_histogram(decoder, &spread_at(sample, i)->wait);
        decode_histogram(decoder, &spread_at(sample, i)->response);
    }
}

static void fill_without_values(Batch *batch, const Sample *shape) {
    batch->duration = NAN;
    for (size_t row = 0; row < shape->row_count; row++)
        for (size_t sum = 0; sum < SUM_COUNT; sum++) batch->rows[row].sum[sum] = NAN;
    for (size_t i = 0; i < shape->measure_count; i++)
        batch->measures[i] = (Moments){1, NAN, NAN, 0, 0};
}

static void decode_periods(Decoder *decoder, uint64_t format, Extent extent, Sample *sample,
                           const PeriodPlan *plan) {
    size_t count = format > 1 ? decode_integer(decoder, plan->in_cycle) : 0;
    for (size_t i = 0; i < count && !decoder->bad; i++) {
        sample->period_batch_limit =
            decode_batch_count(decoder, extent, (uint64_t)sample->replications);
        sample_reach_periods(sample, i + 1);
        decode_sums(decoder, extent, &sample->periods.items[i]);
    }
    if (count || !plan->count) return;
    sample->period_batch_limit = 1;
    sample_reach_periods(sample, plan->count);
    LIST_EACH (period, sample->periods) fill_without_values(period->batches, sample);
}

void decode_sample(Decoder *decoder, uint64_t format, Sample *sample, const Model *model,
                   bool states, uint64_t replications) {
    Extent extent = decode_extent(decoder, format, model);
    double last_clock = decode_real(decoder);
    uint64_t task_backlogs = format > 1 ? decode_integer(decoder, replications) : 0;
    sample_init(sample, model, decode_batch_count(decoder, extent, replications), states);
    sample->last_clock = last_clock;
    sample->task_backlogs = task_backlogs;
    sample->replications = (double)replications;
    decode_sums(decoder, extent, sample);
    for (size_t centre = 0; states && centre < sample->centre_count; centre++) {
        for (uint64_t left = decode_integer(decoder, decoder_left(decoder) / sizeof(double)); left;
             left--)
            LIST_PUSH(sample->states[centre].time, decode_real(decoder));
        sample->states[centre].longest_queue = format > 1 ? decode_real(decoder) : NAN;
    }
    decode_periods(decoder, format, extent, sample, &model->periods);
}
