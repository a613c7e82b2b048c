#include "theory/sizes.h"

#include "base/quantiles.h"
#include "model/expression.h"

#include <math.h>
#include <stdlib.h>

/* Each step of a tail leaves 1 / sqrt(2) of the chance, so the last is near 10^-12. */
enum { TAIL_STEPS = 80 };

/* Leaves one item, at their mean, for those of each sign and size_class. */
static void compact(Sizes *sizes) {
    Size sums[2 * SIZE_CLASSES] = {0};
    for (size_t i = 0; i < sizes->count; i++) {
        Size item = sizes->items[i];
        Size *own = &sums[2 * size_class(fabs(item.size)) + (item.size < 0)];
        *own = (Size){own->chance + item.chance, own->size + item.chance * item.size};
    }
    sizes->count = 0;
    for (size_t i = 0; i < COUNT_OF(sums); i++)
        if (sums[i].chance > 0)
            sizes->items[sizes->count++] = (Size){sums[i].chance, sums[i].size / sums[i].chance};
}

static void add(Sizes *sizes, double chance, double size) {
    if (!isfinite(size) || !(chance > 0)) return;
    if (sizes->count == SIZES_MOST) compact(sizes);
    sizes->items[sizes->count++] = (Size){chance, size};
}

/* The size that is exceeded with this chance. */
typedef double UpperQuantile(double chance, double shape);

static double of_weibull(double chance, double shape) {
    return shape == 1 ? -log(chance) : pow(-log(chance), 1 / shape);
}
static double of_pareto(double chance, double shape) { return pow(chance, -1 / shape); }
static double of_lognormal(double chance, double shape) {
    return exp(-shape * normal_quantile(chance) - shape * shape / 2);
}

static void add_tail(Sizes *sizes, double share, UpperQuantile *quantile, double shape,
                     double scale) {
    double left = 1;
    for (int step = 0; step < TAIL_STEPS; step++) {
        double next = left * M_SQRT1_2;
        add(sizes, share * (left - next), scale * quantile((left + next) / 2, shape));
        left = next;
    }
}

/* For a tail that is no heavier than exponential: two points, or two exponentials of equal load. */
static void add_by_moments(Sizes *sizes, double mean, double variability) {
    if (!(variability > 0.5)) {
        double deviation = mean * sqrt(fmax(variability, 0));
        add(sizes, 0.5, mean - deviation);
        add(sizes, 0.5, mean + deviation);
    } else if (variability <= 1) {
        add_tail(sizes, 1, of_weibull, 1, mean);
    } else {
        double rare = (1 - sqrt((variability - 1) / (variability + 1))) / 2;
        add_tail(sizes, rare, of_weibull, 1, mean / (2 * rare));
        add_tail(sizes, 1 - rare, of_weibull, 1, mean / (2 * (1 - rare)));
    }
}

static void add_distribution(Sizes *sizes, const Distribution *distribution) {
    const double *a = distribution->arguments;
    double mean = distribution_mean(distribution);
    double variability = distribution_mean_square(distribution) / (mean * mean) - 1;
    switch (distribution->kind) {
    case ALGSIM_DISTRIBUTION_WEIBULL: add_tail(sizes, 1, of_weibull, a[0], a[1]); break;
    case ALGSIM_DISTRIBUTION_PARETO: add_tail(sizes, 1, of_pareto, a[0], a[1]); break;
    case ALGSIM_DISTRIBUTION_LOGNORMAL:
        add_tail(sizes, 1, of_lognormal, sqrt(log1p(fmax(variability, 0))), mean);
        break;
    case ALGSIM_DISTRIBUTION_BERNOULLI:
        add(sizes, a[0], 1);
        add(sizes, 1 - a[0], 0);
        break;
    case ALGSIM_DISTRIBUTION_DISCRETE:
        for (size_t i = 0, count = distribution->count / 2; i < count; i++)
            add(sizes, a[count + i], a[i]);
        break;
    case ALGSIM_DISTRIBUTION_EMPIRICAL:
        for (size_t i = 0, count = distribution->data->count; i < count; i++)
            add(sizes, 1 / (double)count, distribution->data->values[i]);
        break;
    /* A sequence or a trace is the same in every run, so nothing in it is left to chance. */
    default:
        add_by_moments(sizes, mean,
                       fmin(variability, distribution_is_independent(distribution) ? INFINITY : 1));
    }
}

/* Inside an expression, a comparison or a function can make much of either end of these two. */
static void add_both_tails(Sizes *sizes, const Distribution *distribution) {
    const double *a = distribution->arguments;
    for (int step = 1; step <= TAIL_STEPS; step++) {
        double left = pow(M_SQRT1_2, step + 1), chance = left * (1 - M_SQRT1_2);
        double beyond = left - chance / 2;
        bool is_normal = distribution->kind == ALGSIM_DISTRIBUTION_NORMAL;
        double offset = is_normal ? a[1] * normal_quantile(beyond) : (a[1] - a[0]) * beyond;
        add(sizes, chance, a[0] + offset);
        add(sizes, chance, (is_normal ? a[0] : a[1]) - offset);
    }
}

static void add_expression(Sizes *sizes, double share, const Expression *node);

static void add_operation(Sizes *sizes, double share, const Expression *node) {
    Sizes *first = memory_zeroed(2, sizeof *first), *second = first + 1;
    add_expression(first, 1, node->operands[0]);
    if (node->op == ALGSIM_OPERATOR_CHOOSE) {
        double chance = node->operands[0]->mean;
        if (isnan(chance)) chance = sizes_mean(first);
        add_expression(sizes, share * chance, node->operands[1]);
        add_expression(sizes, share * (1 - chance), node->operands[2]);
    } else {
        if (node->operands[1])
            add_expression(second, 1, node->operands[1]);
        else
            add(second, 1, 0);
        for (Sizes *operand = first; operand <= second; operand++)
            if (operand->count > 2 * TAIL_STEPS) compact(operand);
        for (const Size *a = first->items; a < first->items + first->count; a++)
            for (const Size *b = second->items; b < second->items + second->count; b++)
                add(sizes, share * a->chance * b->chance,
                    expression_apply(node->op, a->size, b->size, 0));
    }
    free(first);
}

static void add_expression(Sizes *sizes, double share, const Expression *node) {
    const Distribution *distribution = node->distribution;
    if (node->operands[0]) {
        add_operation(sizes, share, node);
    } else if (!distribution) {
        add(sizes, share, node->mean);
    } else {
        Sizes *own = memory_zeroed(1, sizeof *own);
        bool has_two_tails = distribution->kind == ALGSIM_DISTRIBUTION_NORMAL ||
                             distribution->kind == ALGSIM_DISTRIBUTION_UNIFORM;
        (has_two_tails ? add_both_tails : add_distribution)(own, distribution);
        for (size_t i = 0; i < own->count; i++)
            add(sizes, share * own->items[i].chance, own->items[i].size);
        free(own);
    }
}

void sizes_of(Sizes *sizes, const Value *value, double guess) {
    sizes->count = 0;
    if (value && value->kind == VALUE_DISTRIBUTION)
        add_distribution(sizes, &value->distribution);
    else if (value && value->kind == VALUE_NUMBER)
        add(sizes, 1, value->number);
    else if (value && value->tree)
        add_expression(sizes, 1, value->tree);
    else if (guess > 0)
        add_by_moments(sizes, guess, 1);
    if (sizes->count > 2 * TAIL_STEPS) compact(sizes);
    for (size_t i = 0; i < sizes->count; i++) sizes->items[i].size = fmax(sizes->items[i].size, 0);
}

double sizes_mean(const Sizes *sizes) {
    double mean = 0;
    for (const Size *item = sizes->items; item < sizes->items + sizes->count; item++)
        mean += item->chance * item->size;
    return mean;
}

double sizes_variability(const Sizes *sizes) {
    double mean = sizes_mean(sizes), square = 0;
    for (const Size *item = sizes->items; item < sizes->items + sizes->count; item++)
        square += item->chance * item->size * item->size;
    return mean > 0 ? fmax(square / (mean * mean) - 1, 0) : 0;
}

double sizes_rare_chance(const Value *value) {
    const double rare = 0.25;
    Sizes sizes;
    sizes_of(&sizes, value, NAN);
    compact(&sizes);
    double mean = sizes_mean(&sizes), variance = sizes_variability(&sizes) * mean * mean;
    for (const Size *item = sizes.items; item < sizes.items + sizes.count; item++)
        if (item->chance < rare && 2 * item->chance * pow(item->size - mean, 2) > variance)
            return item->chance;
    return 0;
}

double sizes_chance_below(const Sizes *sizes, double limit) {
    double chance = 0;
    for (const Size *item = sizes->items; item < sizes->items + sizes->count; item++)
        chance += item->size < limit ? item->chance : 0;
    return chance;
}
