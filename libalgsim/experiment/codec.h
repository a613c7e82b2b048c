/* Numbers, texts and samples as bytes, little-endian. See docs/internals/shards.md. */
#ifndef EXPERIMENT_CODEC_H
#define EXPERIMENT_CODEC_H

#include "base/checksum.h"
#include "stats/sample.h"

#include <stdio.h>

/* Errors of the stream are left for its owner to find with ferror. */
enum { SHARD_FORMAT = 2 }; /* the one written; every earlier one is read too */

void encode_integer(FILE *stream, uint64_t value);
void encode_real(FILE *stream, double value);
void encode_bytes(FILE *stream, const void *bytes, size_t size);
void encode_sample(FILE *stream, const Sample *sample);

/* Bytes that nobody vouches for. Past their end, or at an impossible value, it sets `bad` and from
 * then on yields zeros. */
typedef struct Decoder {
    const char *next, *end;
    bool bad;
} Decoder;

uint64_t decode_integer(Decoder *decoder, uint64_t most);
double decode_real(Decoder *decoder); /* finite */
Decoder decode_bytes(Decoder *decoder);
static inline size_t decoder_left(const Decoder *decoder) {
    return (size_t)(decoder->end - decoder->next);
}
/* Makes a sample of the model, to be freed even if the bytes were bad. */
void decode_sample(Decoder *decoder, uint64_t format, Sample *sample, const Model *model,
                   bool states, uint64_t replications);

#endif
