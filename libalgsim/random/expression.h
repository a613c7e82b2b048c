/* Samples of an expression, a block at a time, with a stream for each of its distributions. */
#ifndef RANDOM_EXPRESSION_H
#define RANDOM_EXPRESSION_H

#include "model/expression.h"
#include "random/stream.h"

typedef struct Evaluator Evaluator;

Evaluator *expression_open(SimdLevel level, Arena *arena, StreamKey key, const Expression *tree);
/* The next samples, as reals. The count is a multiple of GENERATOR_LANES. */
void expression_read(Evaluator *evaluator, AlgSimWord *out, size_t count);

#endif
