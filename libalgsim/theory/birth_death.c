/* M/M/c/N/K with impatience, and the centres that are insensitive to the shape of their service.
 * The states are weighed outwards from the likeliest, so nothing overflows, and a million servers
 * cost only the states that a double can tell from impossible. */
#include "theory/occupancy.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_STATES = 4000000 };
static const double NEGLIGIBLE = 1e-300;

typedef struct Chain {
    const IsolatedQueue *isolated;
    double population, rate;
    double last; /* state */
} Chain;

static double birth(const Chain *chain, double present) {
    return chain->population == INFINITY ? chain->rate
                                         : chain->rate * (chain->population - present);
}

/* The weight of the next state over that of this one. It never rises with `present`. */
static double step_up(const Chain *chain, double present) {
    const IsolatedQueue *isolated = chain->isolated;
    double busy = fmin(present + 1, isolated->servers);
    return birth(chain, present) /
           (busy / isolated->mean + (present + 1 - busy) * isolated->impatience);
}

static double likeliest(const Chain *chain) {
    double low = 0, high = fmin(chain->last, 0x1p52);
    while (low < high) {
        double middle = floor((low + high) / 2);
        if (step_up(chain, middle) > 1)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool weigh_states(const Chain *chain, Occupancy *states) {
    double mode = likeliest(chain);
    states->first = mode;
    for (double weight = 1; states->shares.count < MOST_STATES; states->first--) {
        LIST_PUSH(states->shares, weight);
        if (states->first == 0 || weight < NEGLIGIBLE) break;
        weight /= step_up(chain, states->first - 1);
    }
    double *shares = states->shares.items;
    for (size_t low = 0, high = states->shares.count - 1; low < high; low++, high--) {
        double swapped = shares[low];
        shares[low] = shares[high];
        shares[high] = swapped;
    }
    for (double weight = 1; states->shares.count < MOST_STATES;) {
        double present = states->first + (double)(states->shares.count - 1);
        if (present >= chain->last || weight < NEGLIGIBLE) return true;
        weight *= step_up(chain, present);
        LIST_PUSH(states->shares, weight);
    }
    return false;
}

static bool solve_states(Analysis *analysis, Chain *chain, Occupancy *states) {
    const IsolatedQueue *isolated = chain->isolated;
    bool is_geometric =
        chain->last == INFINITY && isolated->servers < INFINITY && isolated->impatience == 0;
    double load = chain->rate * isolated->mean / isolated->servers;
    if (is_geometric && !(load < FULL_LOAD)) return false;
    if (is_geometric) chain->last = isolated->servers;
    if (analysis->effort <= 0) return false;

    bool weighed = weigh_states(chain, states);
    double last = states->first + (double)(states->shares.count - 1);
    analysis->effort -= 4 * (double)states->shares.count;
    if (!weighed) return false;
    if (isolated->impatience > 0 && !analysis_spend(analysis, fmax(last - isolated->servers, 0)))
        return false;
    if (is_geometric && last == chain->last) {
        states->tail = load;
        states->shares.items[states->shares.count - 1] /= 1 - load;
    }
    occupancy_normalise(states);
    return true;
}

/* With priorities, only what a class meets on arriving is the same as for the whole. */
static void forget_waits(Tally *tally, const IsolatedQueue *isolated) {
    double *sum = tally->sum;
    sum[SUM_WAIT] = sum[SUM_RESPONSE] = sum[SUM_QUEUE_AREA] = sum[SUM_PRESENT_AREA] = NAN;
    if (isolated->impatience == 0) return;
    sum[SUM_SERVED] = sum[SUM_COMPLETIONS] = sum[SUM_WORK] = sum[SUM_BUSY_TIME] = NAN;
    sum[SUM_WAITED] = sum[SUM_ABANDONED] = NAN;
}

static void fill_rows(Analysis *analysis, const IsolatedQueue *isolated, const Occupancy *found,
                      double rate) {
    Prospect prospect = occupancy_prospect(analysis, isolated, found);
    LIST_EACH (demand, isolated->demands)
        analysis->tallies[demand->row] =
            prospect_tally(isolated, &prospect, rate * demand->rate / isolated->rate, demand->mean);
    isolated_add_up(analysis, isolated);
    size_t total = isolated->centre->row;
    waiting_percentiles(analysis, isolated, found, total);
    LIST_EACH (demand, isolated->demands) {
        if (isolated->order == ORDER_PRIORITY)
            forget_waits(&analysis->tallies[demand->row], isolated);
        copy_percentiles(analysis, demand->row, total);
    }
}

bool birth_death_solve(Analysis *analysis, const IsolatedQueue *isolated, double population,
                       double rate) {
    Chain chain = {isolated, population, rate, fmin(isolated->capacity, population)};
    Occupancy over_time = {0}, found = {0};
    bool solved = solve_states(analysis, &chain, &over_time);
    if (solved) {
        double arrivals = 0;
        found.first = over_time.first;
        found.tail = over_time.tail;
        LIST_EACH (share, over_time.shares) {
            double part = *share * birth(&chain, found.first + (double)found.shares.count);
            LIST_PUSH(found.shares, part);
            arrivals += part;
        }
        occupancy_normalise(&found);
        fill_rows(analysis, isolated, &found, population == INFINITY ? rate : arrivals);
        occupancy_over_time(analysis, isolated, &over_time);
    }
    free(over_time.shares.items);
    free(found.shares.items);
    return solved;
}

double birth_death_wait_chance(Analysis *analysis, const IsolatedQueue *isolated) {
    Chain chain = {isolated, INFINITY, isolated->rate, INFINITY};
    Occupancy states = {0};
    double chance = NAN;
    if (solve_states(analysis, &chain, &states))
        chance = states.tail > 0 ? states.shares.items[states.shares.count - 1] : 0;
    free(states.shares.items);
    return chance;
}
