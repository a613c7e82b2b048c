#include "ranking.h"

#include "data/sort.h"
#include "likelihood.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* What a parameter must gain in AIC to be preferred. With less, chance alone would often replace an
 * exponential by one of the many families that contain it. */
#define PARAMETER_GAIN 4.0
/* A bound that closes in on the data gains more than AIC charges it. Without this, half of the
 * samples of 20 values from a gamma would pass for uniform. */
#define BOUND_GAIN 3.0
/* Of AIC between families of as many parameters, below which their order in the table decides. */
#define TIE 0.01

static Fit fit_of(Member member, const Dataset *sample) {
    double total = log_likelihood(&member, sample);
    return (Fit){member, total, .aic = 2 * member.family->parameters - 2 * total};
}

static void add_fit(Ranking *ranking, Fit fit) {
    const double *arguments = fit.member.arguments;
    if (!isfinite(fit.aic) || !isfinite(arguments[0] + arguments[1] + arguments[2])) return;
    LIST_PUSH(ranking->fits, fit);
    Fit *place = &ranking->fits.items[ranking->fits.count - 1];
    for (; place > ranking->fits.items && place[-1].aic > fit.aic + TIE; place--)
        *place = place[-1];
    *place = fit;
}

static void fit_all(Ranking *ranking) {
    const Dataset *sample = &ranking->sample;
    for (const Family *family = families; family < families + family_count; family++) {
        /* With fewer different values, a family would match any data. */
        if (sample->distinct < (size_t)family->parameters + 2 || !family->applies(sample)) continue;
        Member member = likeliest_member(family, sample, false), fewer, more;
        add_fit(ranking, fit_of(member, sample));
        if (!member_as_erlang(&member, false, &fewer) || !member_as_erlang(&member, true, &more))
            continue;
        Fit a = fit_of(fewer, sample), b = fit_of(more, sample), erlang = a.aic < b.aic ? a : b;
        if (erlang.member.shape > 1) add_fit(ranking, erlang);
    }
}

static Ranking rank_from(const Ranking *all, size_t first, double step, bool may_be_counts) {
    Ranking ranking = *all;
    ranking.has_zeros_apart = first > 0;
    ranking.sample = dataset_new(all->sorted + first, all->count - first, step);
    ranking.sample.are_counts = may_be_counts;
    fit_all(&ranking);
    return ranking;
}

/* The bounds of whole numbers cannot move to suit a sample's noise, and so count as one. */
static double preference(const Fit *fit) {
    const Family *family = fit->member.family;
    int bounds = 0;
    for (int i = 0; i < family->coordinates; i++)
        bounds += strchr("lu", family->arguments[i]) != NULL;
    return fit->aic + PARAMETER_GAIN * fmax(family->coordinates, 1) + BOUND_GAIN * bounds;
}

static const Fit *favourite_of(const Ranking *ranking) {
    const Fit *best = NULL;
    LIST_EACH (fit, ranking->fits)
        if (fit->member.family->place && (!best || preference(fit) < preference(best) - TIE))
            best = fit;
    return best;
}

static void free_fits(Ranking *ranking) {
    dataset_free(&ranking->sample);
    free(ranking->fits.items);
}

/* The share of zeros is one more parameter, which must gain as much as any other. */
static Ranking rank_with_zeros(const Ranking *all, double step, bool may_be_counts) {
    Ranking apart = rank_from(all, all->zeros, step, may_be_counts);
    if (step == 0) return apart;
    Ranking together = rank_from(all, 0, step, may_be_counts);
    double zeros = (double)all->zeros, share = zeros / (double)all->count;
    double of_share = zeros * log(share / step) + (double)apart.sample.count * log1p(-share);
    const Fit *with = favourite_of(&together), *without = favourite_of(&apart);
    bool is_apart = with && without &&
                    preference(without) - 2 * of_share + 2 + PARAMETER_GAIN < preference(with);
    free_fits(is_apart ? &together : &apart);
    return is_apart ? apart : together;
}

/* A large sample fails any test for a flaw that no queue would feel. The moments come from the
 * quantiles at the middle of each group. */
static bool is_close_anyway(const Fit *fit, const Dataset *sample) {
    if (fit->distances.kolmogorov_smirnov > 0.01) return false;
    double count = (double)sample->count, sum = 0, squares = 0;
    LIST_EACH (group, sample->groups) {
        double share = (double)group->count / count;
        double x = member_quantile(&fit->member, sample, (double)group->first / count + share / 2) -
                   sample->mean;
        sum += share * x;
        squares += share * x * x;
    }
    return fabs(sum) < 0.01 * sample->deviation &&
           fabs(sqrt(squares) / sample->deviation - 1) < 0.02;
}

static void judge(Ranking *ranking, const Fit *fit) {
    ranking->favourite = fit;
    ranking->p_value =
        goodness_p_value(&fit->member, &ranking->sample, fit->distances.anderson_darling);
    ranking->is_accepted =
        ranking->p_value > LEAST_P_VALUE || is_close_anyway(fit, &ranking->sample);
}

Ranking ranking_new(const double *values, size_t count, bool may_be_counts) {
    Ranking all = {memory_resize(NULL, count, sizeof *values), .count = count};
    memcpy(all.sorted, values, count * sizeof *values);
    free(sort_values(all.sorted, count));
    while (all.zeros < count && all.sorted[all.zeros] == 0) all.zeros++;
    double step = dataset_find_step(all.sorted, count);
    Dataset whole = dataset_new(all.sorted, count, step);
    all.mean = whole.mean;
    all.deviation = whole.deviation * sqrt((double)count / (double)(count - 1));
    dataset_free(&whole);

    Ranking ranking = all.zeros && all.zeros < count ? rank_with_zeros(&all, step, may_be_counts)
                                                     : rank_from(&all, 0, step, may_be_counts);
    LIST_EACH (fit, ranking.fits)
        fit->distances = goodness_distances(&fit->member, &ranking.sample);
    const Fit *favourite = favourite_of(&ranking), *first = ranking.fits.items;
    if (favourite) judge(&ranking, favourite);
    if (first && favourite && !ranking.is_accepted && favourite != first &&
        first->member.family->place)
        judge(&ranking, first);
    return ranking;
}

void ranking_free(Ranking *ranking) {
    free_fits(ranking);
    free(ranking->sorted);
}
