#include "random/stream.h"

#include "base/checksum.h"
#include "random/expression.h"
#include "random/law.h"

#include <emmintrin.h>
#include <math.h>
#include <string.h>

/* A short replication wastes little of the first fill, and a network's buffers stay in cache. */
enum { FIRST_FILL = 16, LARGEST_FILL = 64, WIDE_FILL = 256 };

typedef struct Sampler {
    enum { FROM_VARIATES, FROM_LAW, FROM_EXPRESSION } kind;
    const Bulk *bulk;
    Arena *arena;
    AlgSimWord *buffer;
    size_t room;
    bool is_wide;
    double factor; /* a variate's mean; else the scale */
} Sampler;

typedef struct BulkSampler {
    Sampler base;
    Variate variate;
    StreamKey key;
    Generator *generator; /* seeded at the first fill: many streams are never read */
} BulkSampler;

typedef struct LawSampler {
    Sampler base;
    Law law;
} LawSampler;

typedef struct ExpressionSampler {
    Sampler base;
    Evaluator *evaluator;
} ExpressionSampler;

StreamKey stream_key_named(StreamKey whole, const char *name) {
    return stream_key(whole, checksum_of_name(name));
}

static void open_bulk(SimdLevel level, Stream *stream, Arena *arena, StreamKey key, Variate variate,
                      double mean) {
    BulkSampler *sampler = arena_raw(arena, 1, sizeof *sampler);
    *sampler = (BulkSampler){
        {FROM_VARIATES, bulk_for(level), arena, NULL, 0, false, mean}, variate, key, NULL};
    *stream = (Stream){.sampler = &sampler->base};
}

void stream_open_variate(SimdLevel level, Stream *stream, Arena *arena, StreamKey key,
                         Variate variate) {
    open_bulk(level, stream, arena, key, variate, 1);
}

void stream_open_on(SimdLevel level, Stream *stream, Arena *arena, StreamKey key,
                    const Distribution *distribution, double scale) {
    if (distribution->kind == ALGSIM_DISTRIBUTION_EXPONENTIAL && scale > 0 &&
        distribution->arguments[0] * scale <= BULK_MOST_MEAN_TICKS) {
        open_bulk(level, stream, arena, law_substream_key(key, SUBSTREAM_EXPONENTIAL),
                  VARIATE_EXPONENTIAL_TICKS, distribution->arguments[0] * scale);
        return;
    }
    LawSampler *sampler = arena_raw(arena, 1, sizeof *sampler);
    sampler->base = (Sampler){FROM_LAW, bulk_for(level), arena, .factor = scale};
    law_open(&sampler->law, level, arena, key);
    law_set(&sampler->law, distribution, scale > 0);
    *stream = (Stream){.sampler = &sampler->base};
}

void stream_open_expression(SimdLevel level, Stream *stream, Arena *arena, StreamKey key,
                            const Expression *tree, double scale) {
    ExpressionSampler *sampler = arena_raw(arena, 1, sizeof *sampler);
    sampler->base = (Sampler){FROM_EXPRESSION, bulk_for(level), arena, .factor = scale};
    sampler->evaluator = expression_open(level, arena, key, tree);
    *stream = (Stream){.sampler = &sampler->base};
}

static int64_t ticks_of(double ticks) {
    if (ticks < (double)STREAM_MOST_TICKS) return _mm_cvtsd_si64(_mm_set_sd(ticks));
    return isnan(ticks) ? STREAM_EXHAUSTED : STREAM_MOST_TICKS;
}

static void read_bulk(BulkSampler *sampler, AlgSimWord *out, size_t count) {
    const Bulk *bulk = sampler->base.bulk;
    if (!sampler->generator) {
        sampler->generator = arena_raw(sampler->base.arena, 1, sizeof(Generator));
        bulk->seed(sampler->generator, sampler->key);
    }
    bulk->fill(sampler->generator, sampler->variate, sampler->base.factor, out, count);
}

static void draw(Stream *stream, AlgSimWord *out, size_t count) {
    Sampler *sampler = stream->sampler;
    if (sampler->kind == FROM_VARIATES) {
        read_bulk((BulkSampler *)sampler, out, count);
        return;
    }
    if (sampler->kind == FROM_LAW)
        law_read(&((LawSampler *)sampler)->law, out, count);
    else
        expression_read(((ExpressionSampler *)sampler)->evaluator, out, count);
    double scale = sampler->factor;
    if (scale == 0 || sampler->bulk->round(out, count, scale)) return;
    for (size_t i = 0; i < count; i++) out[i].integer = ticks_of(out[i].real * scale);
}

void stream_set_key(Stream *stream, StreamKey key) { ((BulkSampler *)stream->sampler)->key = key; }

void stream_widen(Stream *stream) { stream->sampler->is_wide = true; }

void stream_refill(Stream *stream) {
    Sampler *sampler = stream->sampler;
    if (sampler->room < (sampler->is_wide ? WIDE_FILL : LARGEST_FILL)) {
        sampler->room = sampler->room ? 2 * sampler->room : FIRST_FILL;
        sampler->buffer = arena_raw(sampler->arena, sampler->room, sizeof(AlgSimWord));
    }
    draw(stream, sampler->buffer, sampler->room);
    stream->next = sampler->buffer;
    stream->end = sampler->buffer + sampler->room;
}

static size_t read_buffered(Stream *stream, AlgSimWord *out, size_t most) {
    size_t count = stream->next ? (size_t)(stream->end - stream->next) : 0;
    if (count > most) count = most;
    if (!count) return 0;
    memcpy(out, stream->next, count * sizeof *out);
    stream->next += count;
    return count;
}

void stream_read(Stream *stream, AlgSimWord *out, size_t count) {
    size_t done = read_buffered(stream, out, count);
    size_t whole = (count - done) / GENERATOR_LANES * GENERATOR_LANES;
    if (whole) draw(stream, out + done, whole);
    done += whole;
    if (done == count) return;
    stream_refill(stream);
    read_buffered(stream, out + done, count - done);
}
