/* The distributions of wait and response at a FIFO centre with exponential service.
 *
 * One who finds j waiting, and is served, waits for phases 0 to j. Phase k is exponential, at the
 * rate of all the servers plus that of k + 1 customers giving up. Every sum here has terms of one
 * sign, and long doubles hold the smallest of them. */
#include "base/root.h"
#include "theory/occupancy.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_PHASES = 5000, EVALUATIONS = 200 };

typedef struct Waiting {
    double drain, impatience, service_rate;
    double at_once, served; /* shares of the arrivals */
    double *ending;         /* the share served after phase j */
    size_t phases;
    double log_gain; /* of the product of their rates, over that of each less the service's */
} Waiting;

static double phase_rate(const Waiting *waiting, size_t k) {
    return waiting->drain + (double)(k + 1) * waiting->impatience;
}

/* The chance of k phases done, over that of k - 1, is this times their rate over k. */
static double elapsed(const Waiting *waiting, double time) {
    return waiting->impatience > 0 ? -expm1(-waiting->impatience * time) / waiting->impatience
                                   : time;
}

static double still_waiting(const Waiting *waiting, double time) {
    if (waiting->phases == 1) return waiting->ending[0] * exp(-phase_rate(waiting, 0) * time);
    double span = elapsed(waiting, time);
    long double exactly = expl(-phase_rate(waiting, 0) * time), at_most = 0, total = 0;
    for (size_t k = 0; k < waiting->phases; k++) {
        at_most += exactly;
        total += at_most * waiting->ending[k];
        exactly *= phase_rate(waiting, k) * span / (double)(k + 1);
    }
    return (double)total;
}

/* For one who waits all the phases. `all_done` is the chance that just that many are done. Times
 * the chance of not ending its service, the phases are as if each rate were lower by the service's.
 */
static double last_in_service(const Waiting *waiting, double time, long double all_done) {
    double span = elapsed(waiting, time), service = waiting->service_rate;
    long double exactly = expl((service - phase_rate(waiting, 0)) * time), too_few = 0;
    size_t k = 0;
    for (; k < waiting->phases; k++) {
        too_few += exactly;
        exactly *= (phase_rate(waiting, k) - service) * span / (double)(k + 1);
    }
    if (too_few < 0.999) return exp(waiting->log_gain - service * time) * (double)(1 - too_few);
    long double total = 0;
    for (; all_done > total * 1e-16; k++) {
        total += all_done;
        all_done *= (phase_rate(waiting, k) - service) * span / (double)(k + 1);
    }
    return (double)total;
}

static double in_service(const Waiting *waiting, double time) {
    double service = waiting->service_rate, total = waiting->at_once * exp(-service * time);
    if (!waiting->phases) return total;
    if (waiting->phases == 1) {
        double rate = phase_rate(waiting, 0), gap = fabs(rate - service);
        return total + waiting->ending[0] * rate * exp(-fmin(rate, service) * time) *
                           (gap > 0 ? -expm1(-gap * time) / gap : time);
    }
    double span = elapsed(waiting, time), begun = 0;
    long double exactly = expl(-phase_rate(waiting, 0) * time);
    for (size_t k = 0; k < waiting->phases; k++) {
        total += (double)(exactly * begun);
        begun = begun * (1 - service / phase_rate(waiting, k)) + waiting->ending[k];
        exactly *= phase_rate(waiting, k) * span / (double)(k + 1);
    }
    return total + begun * last_in_service(waiting, time, exactly);
}

/* False where the waits are not known. `ending` is to be freed either way. */
static bool describe(Analysis *analysis, const IsolatedQueue *isolated, const Occupancy *found,
                     Waiting *waiting) {
    *waiting = (Waiting){.drain = isolated->servers / isolated->mean * (1 - found->tail),
                         .impatience = isolated->impatience,
                         .service_rate = 1 / isolated->mean};
    if (isolated->order != ORDER_FIFO && isolated->order != ORDER_NONE) return false;
    waiting->ending = memory_zeroed(
        (size_t)fmax(
            0, fmin(found->first + (double)found->shares.count - isolated->servers, MOST_PHASES)),
        sizeof(double));
    for (size_t i = 0; i < found->shares.count; i++) {
        double present = found->first + (double)i, share = found->shares.items[i];
        if (present >= isolated->capacity) break;
        if (present < isolated->servers) {
            waiting->at_once += share;
            continue;
        }
        double ahead = present - isolated->servers;
        share *= waiting->drain / (waiting->drain + (ahead + 1) * waiting->impatience);
        if (share <= 1e-18 * (waiting->at_once + waiting->served)) continue;
        if (ahead >= MOST_PHASES) return false;
        waiting->phases = (size_t)ahead + 1;
        waiting->ending[(size_t)ahead] = share;
        waiting->served += share;
    }
    waiting->served += waiting->at_once;
    for (size_t k = 0; waiting->phases > 1 && k < waiting->phases; k++)
        waiting->log_gain -= log1p(-waiting->service_rate / phase_rate(waiting, k));
    return analysis_spend(analysis, EVALUATIONS * ((double)waiting->phases + 1));
}

double waiting_in_target(Analysis *analysis, const IsolatedQueue *isolated,
                         const Occupancy *found) {
    const Value *target = isolated->centre->property[ALGSIM_PROPERTY_WAIT_TARGET];
    if (!target) return NAN;
    Waiting waiting;
    double share = NAN;
    if (describe(analysis, isolated, found, &waiting))
        share = waiting.served - (waiting.phases ? still_waiting(&waiting, target->number) : 0);
    free(waiting.ending);
    return share < 0 ? 0 : share;
}

typedef struct Quantile {
    const Waiting *waiting;
    bool of_response;
    double beyond; /* the share of the served that it leaves above */
} Quantile;

static double excess(double time, void *argument) {
    const Quantile *quantile = argument;
    const Waiting *waiting = quantile->waiting;
    double share = waiting->phases ? still_waiting(waiting, time) : 0;
    if (quantile->of_response) share += in_service(waiting, time);
    return share / waiting->served - quantile->beyond;
}

/* `low` is at most the answer. */
static double find(Quantile quantile, double low) {
    const Waiting *waiting = quantile.waiting;
    if (!(excess(low, &quantile) > 1e-14)) return low;
    double step = quantile.of_response ? 1 / waiting->service_rate : 1 / phase_rate(waiting, 0);
    double left;
    for (; (left = excess(low + step, &quantile)) > 0 && step < 1e300; step *= 2) low += step;
    if (!(left <= 0 && isfinite(left))) return NAN;
    return root_between(excess, &quantile, low, low + step);
}

void waiting_percentiles(Analysis *analysis, const IsolatedQueue *isolated, const Occupancy *found,
                         size_t row) {
    static const double beyond[] = {0.5, 0.1, 0.05, 0.01};
    Waiting waiting;
    if (describe(analysis, isolated, found, &waiting) && waiting.served > 0) {
        Estimate *metric = analysis->results->rows[row].metric;
        double wait = 0, response = 0;
        for (size_t i = 0; i < COUNT_OF(beyond); i++) {
            wait = find((Quantile){&waiting, false, beyond[i]}, wait);
            metric[ALGSIM_METRIC_WAIT_P50 + i].exact = wait;
            if (!isolated->is_exponential) continue;
            response = find((Quantile){&waiting, true, beyond[i]}, fmax(wait, response));
            metric[ALGSIM_METRIC_RESPONSE_P50 + i].exact = response;
        }
    }
    free(waiting.ending);
}
