/* A Value in; its distribution out, as a short list of sizes and their chances. The list is coarse
 * in the body, but follows the upper tail far out, which is what rare_events.c needs. */
#ifndef THEORY_SIZES_H
#define THEORY_SIZES_H

#include "model/model.h"

enum { SIZE_CLASSES = 256, SIZES_MOST = 4 * SIZE_CLASSES };

typedef struct Size {
    double chance, size;
} Size;

typedef struct Sizes {
    size_t count;
    Size items[SIZES_MOST];
} Sizes;

/* A value that is NULL, or code that is no tree of distributions, counts as an exponential of mean
 * `guess`. */
void sizes_of(Sizes *sizes, const Value *value, double guess);
double sizes_mean(const Sizes *sizes);
/* The squared coefficient of variation. */
double sizes_variability(const Sizes *sizes);
/* The chance of a value's rare case, which is one that carries most of its variance; or 0. */
double sizes_rare_chance(const Value *value);
double sizes_chance_below(const Sizes *sizes, double limit);

/* Which of the SIZE_CLASSES, two to each doubling, holds a size. 1 is in the middle one. */
static inline size_t size_class(double size) {
    int64_t index = ((AlgSimWord){.real = size}.integer >> 51) - 2 * 1023 + SIZE_CLASSES / 2;
    return index < 0 ? 0 : index < SIZE_CLASSES ? (size_t)index : SIZE_CLASSES - 1;
}

#endif
