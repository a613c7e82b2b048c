/* Every distribution, as a way to turn basic variates into one sample. Streams call a law in a
 * loop; algsim_draw calls it once, and may change its arguments between samples. */
#ifndef RANDOM_LAW_H
#define RANDOM_LAW_H

#include "random/stream.h"

/* A sample takes the same variates whatever the arguments, and a rejected attempt is repeated from
 * the spares, so the k-th samples of two scenarios stay paired. */
typedef enum Substream {
    SUBSTREAM_EXPONENTIAL,
    SUBSTREAM_UNIFORM,
    SUBSTREAM_NORMAL,
    SUBSTREAM_SPARE_UNIFORM,
    SUBSTREAM_SPARE_NORMAL,
    SUBSTREAM_COUNT
} Substream;

typedef struct GammaShape {
    double d, c, boost;
} GammaShape;

typedef struct Law {
    double (*sample)(struct Law *law);
    union {
        struct {
            double origin, scale, power;
        } plain;
        struct {
            double peak_share, ends[2], slopes[2]; /* the rising side, then the falling */
        } triangle;
        struct {
            double share, mean[2];
        } phases;
        struct {
            GammaShape shape;
            double scale;
        } gamma;
        struct {
            GammaShape shapes[2];
            double low, high;
        } beta;
        struct {
            double mean, deviation, low, high, near, far, below, width;
        } cut;
        struct {
            double mean, first, a, b, sure, log_mean, hat;
        } poisson;
        struct {
            const double *values;
            size_t count;
        } list;
    };
    Stream substreams[SUBSTREAM_COUNT]; /* each opened at its first use */
    size_t position;                    /* of sequencia and traco */
    LIST(double) cumulative;            /* of discreta */
    Arena *arena;
    StreamKey key;
    SimdLevel level;
} Law;

static inline StreamKey law_substream_key(StreamKey key, Substream substream) {
    return substream == SUBSTREAM_EXPONENTIAL ? key : stream_key(key, substream);
}

void law_open(Law *law, SimdLevel level, Arena *arena, StreamKey key);
/* Lists and data are not copied. As a duration, `normal` redraws negative samples. */
void law_set(Law *law, const Distribution *distribution, bool is_duration);

/* NAN once a trace has run out. */
static inline double law_sample(Law *law) { return law->sample(law); }
/* The next samples, to within rounding, in a multiple of GENERATOR_LANES. */
void law_read(Law *law, AlgSimWord *out, size_t count);

#endif
