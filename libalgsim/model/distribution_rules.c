/* Rules about a distribution's arguments, and about where its samples may be used. */
#include "model/complaint.h"

#include <math.h>

#define AS_ARGUMENT_COUNT(id, word, english, count, ...) count,
static const int argument_counts[] = {ALGSIM_DISTRIBUTIONS(AS_ARGUMENT_COUNT)};

typedef struct Argument {
    const char *name;
    Range range;
} Argument;

/* The arguments that have a range of their own; they come first. */
static const Argument ranged_arguments[ALGSIM_DISTRIBUTION_COUNT][4] = {
    [ALGSIM_DISTRIBUTION_EXPONENTIAL] = {{"media", RANGE_DURATION}},
    [ALGSIM_DISTRIBUTION_CONSTANT] = {{"v", RANGE_FINITE}},
    [ALGSIM_DISTRIBUTION_UNIFORM] = {{"min", RANGE_FINITE}, {"max", RANGE_FINITE}},
    [ALGSIM_DISTRIBUTION_TRIANGULAR] = {{"min", RANGE_FINITE},
                                        {"moda", RANGE_FINITE},
                                        {"max", RANGE_FINITE}},
    [ALGSIM_DISTRIBUTION_ERLANG] = {{"fases", RANGE_POSITIVE_COUNT}, {"media", RANGE_DURATION}},
    [ALGSIM_DISTRIBUTION_GAMMA] = {{"media", RANGE_POSITIVE}, {"desvio", RANGE_DURATION}},
    [ALGSIM_DISTRIBUTION_HYPEREXPONENTIAL] = {{"media", RANGE_POSITIVE},
                                              {"desvio", RANGE_POSITIVE}},
    [ALGSIM_DISTRIBUTION_LOGNORMAL] = {{"media", RANGE_POSITIVE}, {"desvio", RANGE_DURATION}},
    [ALGSIM_DISTRIBUTION_NORMAL] = {{"media", RANGE_FINITE}, {"desvio", RANGE_DURATION}},
    [ALGSIM_DISTRIBUTION_TRUNCATED_NORMAL] = {{"media", RANGE_FINITE}, {"desvio", RANGE_POSITIVE}},
    [ALGSIM_DISTRIBUTION_WEIBULL] = {{"forma", RANGE_POSITIVE}, {"escala", RANGE_POSITIVE}},
    [ALGSIM_DISTRIBUTION_PARETO] = {{"forma", RANGE_POSITIVE}, {"minimo", RANGE_POSITIVE}},
    [ALGSIM_DISTRIBUTION_BETA] = {{"a", RANGE_POSITIVE},
                                  {"b", RANGE_POSITIVE},
                                  {"min", RANGE_FINITE},
                                  {"max", RANGE_FINITE}},
    [ALGSIM_DISTRIBUTION_PERT] = {{"min", RANGE_FINITE},
                                  {"moda", RANGE_FINITE},
                                  {"max", RANGE_FINITE}},
    [ALGSIM_DISTRIBUTION_POISSON] = {{"media", RANGE_DURATION}},
    [ALGSIM_DISTRIBUTION_GEOMETRIC] = {{"media", RANGE_POSITIVE}},
    [ALGSIM_DISTRIBUTION_BERNOULLI] = {{"p", RANGE_PROBABILITY}},
};

static bool rule_argument(Complaint *why, AlgSimDistribution kind, Argument argument,
                          double value) {
    if (range_holds(argument.range, value)) return true;
    char what[80];
    snprintf(what, sizeof what,
             TR(why->language, "o argumento '%s' de %s", "the argument '%s' of %s"),
             spelt(why->language, argument.name), spelt(why->language, distribution_words[kind]));
    return rule_range(why, what, argument.range, value);
}

static bool rule_ordered(Complaint *why, AlgSimDistribution kind, double low, double high) {
    return low <= high ||
           COMPLAIN(why, "os argumentos de %s estão fora de ordem: %.10g é maior que %.10g",
                    "the arguments of %s are out of order: %.10g is above %.10g",
                    spelt(why->language, distribution_words[kind]), low, high);
}

static bool rule_list(Complaint *why, AlgSimDistribution kind, const double *values, size_t count) {
    if (!count)
        return COMPLAIN(why, "%s precisa de ao menos um valor", "%s needs at least one value",
                        spelt(why->language, distribution_words[kind]));
    for (size_t i = 0; i < count; i++)
        if (!rule_argument(why, kind, (Argument){"valores", RANGE_FINITE}, values[i])) return false;
    return true;
}

/* Counts must stay whole in a double, far into the tail. */
static bool rule_countable_mean(Complaint *why, AlgSimDistribution kind, double mean, double lowest,
                                double highest) {
    return (mean >= lowest && mean <= highest) ||
           COMPLAIN(why, "a média de %s deve ficar entre %g e %g, mas é %.10g",
                    "the mean of %s must lie between %g and %g, but is %.10g",
                    spelt(why->language, distribution_words[kind]), lowest, highest, mean);
}

static bool rule_relations(Complaint *why, AlgSimDistribution kind, const double *a, size_t count) {
    switch (kind) {
    case ALGSIM_DISTRIBUTION_UNIFORM: return rule_ordered(why, kind, a[0], a[1]);
    case ALGSIM_DISTRIBUTION_BETA: return rule_ordered(why, kind, a[2], a[3]);
    case ALGSIM_DISTRIBUTION_PERT:
    case ALGSIM_DISTRIBUTION_TRIANGULAR:
        return rule_ordered(why, kind, a[0], a[1]) && rule_ordered(why, kind, a[1], a[2]);
    case ALGSIM_DISTRIBUTION_HYPEREXPONENTIAL:
        return a[1] >= a[0] || COMPLAIN(why,
                                        "o desvio de hiperexponencial (%.10g) não pode ser menor "
                                        "que a média (%.10g); use gama ou erlang",
                                        "the deviation of hiperexponencial (%.10g) cannot be below "
                                        "its mean (%.10g); use gama or erlang",
                                        a[1], a[0]);
    case ALGSIM_DISTRIBUTION_TRUNCATED_NORMAL:
        if (!(a[2] < a[3]))
            return COMPLAIN(
                why, "o min de normal_truncada (%.10g) deve ser menor que o max (%.10g)",
                "the min of normal_truncada (%.10g) must be below its max (%.10g)", a[2], a[3]);
        return (a[2] - a[0] <= 30 * a[1] && a[0] - a[3] <= 30 * a[1]) ||
               COMPLAIN(why, "a faixa de normal_truncada fica a mais de 30 desvios da média",
                        "the range of normal_truncada is over 30 deviations from the mean");
    case ALGSIM_DISTRIBUTION_RANDOM_INTEGER:
        if (!range_holds(RANGE_COUNT, fabs(a[0])) || !range_holds(RANGE_COUNT, fabs(a[1])))
            return COMPLAIN(
                why, "os argumentos de inteiro_aleatorio devem ser inteiros entre -2^53 e 2^53",
                "the arguments of inteiro_aleatorio must be whole, between -2^53 and 2^53");
        return rule_ordered(why, kind, a[0], a[1]);
    case ALGSIM_DISTRIBUTION_POISSON: return rule_countable_mean(why, kind, a[0], 0, 1e9);
    case ALGSIM_DISTRIBUTION_GEOMETRIC: return rule_countable_mean(why, kind, a[0], 1, 1e14);
    case ALGSIM_DISTRIBUTION_DISCRETE:
        if (count % 2)
            return COMPLAIN(why, "discreta precisa de uma probabilidade para cada valor",
                            "discreta needs one probability for each value");
        return rule_list(why, kind, a, count / 2) &&
               rule_probabilities(why, a + count / 2, count / 2);
    case ALGSIM_DISTRIBUTION_SEQUENCE: return rule_list(why, kind, a, count);
    default: return true;
    }
}

bool rule_distribution(Complaint *why, AlgSimDistribution kind, const double *arguments,
                       size_t count) {
    int wanted = argument_counts[kind];
    if (wanted >= 0 && count != (size_t)wanted)
        return COMPLAIN(why, "%s tem %d argumentos, não %zu", "%s takes %d arguments, not %zu",
                        spelt(why->language, distribution_words[kind]), wanted, count);
    for (size_t i = 0; i < 3 && ranged_arguments[kind][i].name; i++)
        if (!rule_argument(why, kind, ranged_arguments[kind][i], arguments[i])) return false;
    return rule_relations(why, kind, arguments, count);
}

static bool rule_lowest_sample(Complaint *why, const char *word, AlgSimDistribution kind,
                               double lowest) {
    return lowest >= 0 || COMPLAIN(why, "%s não pode ter valor negativo, e esta %s chega a %.10g",
                                   "%s cannot be negative, and this %s reaches %.10g", word,
                                   spelt(why->language, distribution_words[kind]), lowest);
}

bool rule_samples(Complaint *why, const char *word, Range range, AlgSimDistribution kind,
                  const double *arguments, size_t count) {
    if (range == RANGE_FINITE) return true;
    switch (kind) {
    case ALGSIM_DISTRIBUTION_CONSTANT:
    case ALGSIM_DISTRIBUTION_DISCRETE:
    case ALGSIM_DISTRIBUTION_SEQUENCE:
        for (size_t i = 0; i < (kind == ALGSIM_DISTRIBUTION_DISCRETE ? count / 2 : count); i++)
            if (!rule_range(why, word, range, arguments[i])) return false;
        return true;
    case ALGSIM_DISTRIBUTION_RANDOM_INTEGER:
        return rule_lowest_sample(why, word, kind, arguments[0]);
    case ALGSIM_DISTRIBUTION_POISSON:
    case ALGSIM_DISTRIBUTION_GEOMETRIC:
    case ALGSIM_DISTRIBUTION_BERNOULLI: return true;
    default: break;
    }
    if (range == RANGE_COUNT)
        return COMPLAIN(
            why, "%s deve ser inteiro, e %s dá números reais; use arredonde, poisson ou geometrica",
            "%s must be whole, and %s gives reals; use arredonde, poisson or geometrica", word,
            spelt(why->language, distribution_words[kind]));
    switch (kind) {
    case ALGSIM_DISTRIBUTION_UNIFORM:
    case ALGSIM_DISTRIBUTION_PERT:
    case ALGSIM_DISTRIBUTION_TRIANGULAR: return rule_lowest_sample(why, word, kind, arguments[0]);
    case ALGSIM_DISTRIBUTION_BETA:
    case ALGSIM_DISTRIBUTION_TRUNCATED_NORMAL:
        return rule_lowest_sample(why, word, kind, arguments[2]);
    case ALGSIM_DISTRIBUTION_NORMAL:
        /* The slack lets normal(0.3, 0.1) pass, although 3 * 0.1 > 0.3 in binary. */
        return arguments[0] >= 3 * arguments[1] * (1 - 1e-12) ||
               COMPLAIN(why,
                        "normal(%.10g, %.10g) dá muitas durações negativas, pois a média é menor "
                        "que 3 desvios; use lognormal ou normal_truncada",
                        "normal(%.10g, %.10g) gives many negative durations, since its mean is "
                        "under 3 deviations; use lognormal or normal_truncada",
                        arguments[0], arguments[1]);
    default: return true;
    }
}

bool rule_distribution_for(Complaint *why, AlgSimProperty property, AlgSimDistribution kind,
                           const double *arguments, size_t count) {
    return rule_samples(why, spelt(why->language, property_words[property]),
                        property_ranges[property], kind, arguments, count);
}
