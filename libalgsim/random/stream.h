/* Random streams. What a stream yields depends on its key alone: not on the vector level, nor on
 * how many values are asked for at a time. */
#ifndef RANDOM_STREAM_H
#define RANDOM_STREAM_H

#include "base/arena.h"
#include "model/expression.h"
#include "random/bulk.h"

typedef uint64_t StreamKey;

/* The key of a part: of a replication within a seed, a centre within a replication, and so on.
 * The whole is mixed first, so that neighbouring seeds share no replication. */
static inline StreamKey stream_key(StreamKey whole, uint64_t part) {
    uint64_t z = whole + SPLITMIX_STEP;
    uint64_t key = (SPLITMIX_MIX(z)) + (part + 1) * SPLITMIX_STEP;
    return SPLITMIX_MIX(key);
}

/* The same for a part that has a name, which may be NULL. */
StreamKey stream_key_named(StreamKey whole, const char *name);

/* Samples of one distribution, drawn ahead in bulk. Opening is cheap and the buffer starts small.
 */
typedef struct Stream {
    const AlgSimWord *next, *end;
    struct Sampler *sampler;
} Stream;

/* A trace that has run out yields this many ticks, or NAN, from then on. */
#define STREAM_EXHAUSTED INT64_C(-1)
/* Longer durations are cut to this. */
#define STREAM_MOST_TICKS (INT64_C(1) << 62)

/* With a scale above 0 the samples are durations, multiplied by it and rounded to whole ticks, and
 * `normal` redraws negative ones. With 0 they are reals. Memory comes from the arena. */
void stream_open_on(SimdLevel level, Stream *stream, Arena *arena, StreamKey key,
                    const Distribution *distribution, double scale);
void stream_open_expression(SimdLevel level, Stream *stream, Arena *arena, StreamKey key,
                            const Expression *tree, double scale);
/* Uniform, standard normal or, for an exponential, of mean 1. */
void stream_open_variate(SimdLevel level, Stream *stream, Arena *arena, StreamKey key,
                         Variate variate);

/* For a stream of variates that has not been read. */
void stream_set_key(Stream *stream, StreamKey key);
/* Lets the buffer grow further, for a model that has few streams. */
void stream_widen(Stream *stream);
void stream_refill(Stream *stream);

static inline AlgSimWord stream_next(Stream *stream) {
    if (__builtin_expect(stream->next == stream->end, 0)) stream_refill(stream);
    return *stream->next++;
}

/* The next values, drawn straight into the caller's block: fastest in multiples of 8. */
void stream_read(Stream *stream, AlgSimWord *out, size_t count);

#endif
