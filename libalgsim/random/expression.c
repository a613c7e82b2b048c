#include "random/expression.h"

enum { BLOCK = 256 };

/* One node of the tree. Both branches of a choice are drawn for every sample. */
struct Evaluator {
    const Expression *node;
    Evaluator *operands[MOST_OPERANDS];
    Stream stream;
};

static bool is_exponential(const Expression *node) {
    return node->distribution->kind == ALGSIM_DISTRIBUTION_EXPONENTIAL;
}

Evaluator *expression_open(SimdLevel level, Arena *arena, StreamKey key, const Expression *tree) {
    Evaluator *evaluator = NEW(arena, Evaluator);
    evaluator->node = tree;
    for (size_t i = 0; i < MOST_OPERANDS && tree->operands[i]; i++)
        evaluator->operands[i] =
            expression_open(level, arena, stream_key(key, i), tree->operands[i]);
    if (!tree->distribution) return evaluator;
    if (is_exponential(tree))
        stream_open_variate(level, &evaluator->stream, arena, key, VARIATE_EXPONENTIAL);
    else
        stream_open_on(level, &evaluator->stream, arena, key, tree->distribution, 0);
    return evaluator;
}

/* An inner loop of a fixed length is one that compilers turn into vector code. */
#define EACH_SAMPLE(i, count)                                                                      \
    for (size_t group = 0; group < (count); group += GENERATOR_LANES)                              \
        for (size_t lane = 0, i = group; lane < GENERATOR_LANES; lane++, (i)++)

static void read_leaf(Evaluator *leaf, AlgSimWord *out, size_t count) {
    double mean = leaf->node->mean;
    if (!leaf->node->distribution) {
        EACH_SAMPLE(i, count) out[i].real = mean;
        return;
    }
    stream_read(&leaf->stream, out, count);
    if (is_exponential(leaf->node)) EACH_SAMPLE(i, count) out[i].real *= mean;
}

static void read_block(Evaluator *evaluator, AlgSimWord *restrict out, size_t count) {
    if (!evaluator->operands[0]) {
        read_leaf(evaluator, out, count);
        return;
    }
    AlgSimWord second[BLOCK], third[BLOCK];
    read_block(evaluator->operands[0], out, count);
    if (evaluator->operands[1]) read_block(evaluator->operands[1], second, count);
    if (evaluator->operands[2]) read_block(evaluator->operands[2], third, count);
    AlgSimOperator op = evaluator->node->op;
#define APPLY(op, b, c) EACH_SAMPLE(i, count) out[i].real = expression_apply(op, out[i].real, b, c)
    if (!evaluator->operands[1])
        APPLY(op, 0, 0);
    else if (evaluator->operands[2])
        APPLY(ALGSIM_OPERATOR_CHOOSE, second[i].real, third[i].real);
    else if (op == ALGSIM_OPERATOR_ADD)
        APPLY(ALGSIM_OPERATOR_ADD, second[i].real, 0);
    else if (op == ALGSIM_OPERATOR_MULTIPLY)
        APPLY(ALGSIM_OPERATOR_MULTIPLY, second[i].real, 0);
    else if (op == ALGSIM_OPERATOR_MINIMUM)
        APPLY(ALGSIM_OPERATOR_MINIMUM, second[i].real, 0);
    else if (op == ALGSIM_OPERATOR_MAXIMUM)
        APPLY(ALGSIM_OPERATOR_MAXIMUM, second[i].real, 0);
    else
        APPLY(op, second[i].real, 0);
}

void expression_read(Evaluator *evaluator, AlgSimWord *out, size_t count) {
    for (size_t done = 0; done < count; done += BLOCK)
        read_block(evaluator, out + done, count - done < BLOCK ? count - done : BLOCK);
}
