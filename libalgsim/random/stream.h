/* Random streams. What a stream yields depends on its key alone: not on the vector level, nor on
 * how many values are asked for at a time. */
#ifndef RANDOM_STREAM_H
#define RANDOM_STREAM_H

#include "base/arena.h"
#include "model/distribution.h"

typedef uint64_t StreamKey;
/* The key of a part: of a replication within a seed, a centre within a replication, and so on. */
StreamKey stream_key(StreamKey whole, uint64_t part);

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
void stream_open(Stream *stream, Arena *arena, StreamKey key, const Distribution *distribution,
                 double scale);
/* Reals in (0, 1). */
void stream_open_uniform(Stream *stream, Arena *arena, StreamKey key);
void stream_refill(Stream *stream);

static inline AlgSimWord stream_next(Stream *stream) {
    if (__builtin_expect(stream->next == stream->end, 0)) stream_refill(stream);
    return *stream->next++;
}

#endif
