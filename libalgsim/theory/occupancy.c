#include "theory/occupancy.h"

#include <math.h>

void occupancy_normalise(Occupancy *occupancy) {
    double total = 0;
    LIST_EACH (share, occupancy->shares) total += *share;
    LIST_EACH (share, occupancy->shares) *share /= total;
}

/* One who finds j waiting must see j + 1 leave, by service or by giving up, before giving up
 * itself. Without impatience the same mean holds for LIFO, random order and sharing. */
static void add_queued(Prospect *prospect, const IsolatedQueue *isolated, double share,
                       double ahead, double wait_if_served) {
    double drain = isolated->servers / isolated->mean,
           giving_up = (ahead + 1) * isolated->impatience;
    double served = share * drain / (drain + giving_up);
    prospect->served += served;
    prospect->waited += served;
    prospect->abandoned += share * giving_up / (drain + giving_up);
    prospect->wait += served * wait_if_served;
}

Prospect occupancy_prospect(Analysis *analysis, const IsolatedQueue *isolated,
                            const Occupancy *found) {
    Prospect prospect = {.in_target = waiting_in_target(analysis, isolated, found)};
    double drain = isolated->servers / isolated->mean, impatience = isolated->impatience;
    double wait_if_served = 0;
    int64_t phases = 0; /* summed into it so far */
    for (size_t i = 0; i < found->shares.count; i++) {
        double present = found->first + (double)i, share = found->shares.items[i];
        double ahead = present - isolated->servers +
                       found->tail / (1 - found->tail) * (i + 1 == found->shares.count);
        if (present >= isolated->capacity) {
            prospect.lost += share;
        } else if (present < isolated->servers || isolated->mean == 0) {
            prospect.served += share;
        } else {
            if (impatience == 0) wait_if_served = (ahead + 1) / drain;
            while (impatience > 0 && (double)phases <= ahead)
                wait_if_served += 1 / (drain + (double)++phases * impatience);
            add_queued(&prospect, isolated, share, ahead, wait_if_served);
        }
    }
    if (impatience > 0) prospect.abandoned_wait = prospect.abandoned / impatience - prospect.wait;
    return prospect;
}

Tally prospect_tally(const IsolatedQueue *isolated, const Prospect *prospect, double rate,
                     double mean) {
    double stretch = isolated->mean > 0 ? mean / isolated->mean : 0; /* 1 unless it shares */
    double served = rate * prospect->served, work = served * mean;
    double wait = rate * prospect->wait * stretch, queue = wait + rate * prospect->abandoned_wait;
    /* The order of service decides how the waiting splits between the served and the others. */
    if (isolated->impatience > 0 && isolated->order != ORDER_FIFO) wait = NAN;
    return (Tally){{[SUM_ARRIVALS] = rate,
                    [SUM_SERVED] = served,
                    [SUM_COMPLETIONS] = served,
                    [SUM_WAITED] = rate * prospect->waited,
                    [SUM_WORK] = work,
                    [SUM_WAIT] = wait,
                    [SUM_RESPONSE] = wait + work,
                    [SUM_IN_TARGET] = rate * prospect->in_target,
                    [SUM_LOST] = rate * prospect->lost,
                    [SUM_ABANDONED] = rate * prospect->abandoned,
                    [SUM_ABANDONED_WAIT] = rate * prospect->abandoned_wait,
                    [SUM_BUSY_TIME] = work,
                    [SUM_QUEUE_AREA] = queue,
                    [SUM_PRESENT_AREA] = queue + work,
                    [SUM_GAPS] = rate,
                    [SUM_GAP_TIME] = 1,
                    [SUM_DUTY_TIME] = isolated->servers}};
}

void tally_add(Tally *into, const Tally *from) {
    for (int i = 0; i < SUM_COUNT; i++) into->sum[i] += from->sum[i];
}

void isolated_add_up(Analysis *analysis, const IsolatedQueue *isolated) {
    Tally total = {{0}};
    LIST_EACH (demand, isolated->demands) tally_add(&total, &analysis->tallies[demand->row]);
    total.sum[SUM_GAP_TIME] = 1;
    total.sum[SUM_DUTY_TIME] = isolated->servers;
    analysis->tallies[isolated->centre->row] = total;
}

static void set_states(CentreResults *results, const Occupancy *over_time) {
    size_t last = over_time->shares.count - 1;
    for (size_t present = 0; present < results->states.count; present++) {
        double at = (double)present - over_time->first, beyond = at - (double)last;
        double share = at < 0 ? 0 : over_time->shares.items[beyond < 0 ? (size_t)at : last];
        if (beyond >= 0) share *= (1 - over_time->tail) * pow(over_time->tail, beyond);
        results->states.items[present].exact = share;
    }
}

static double variance_of(const Occupancy *occupancy) {
    double tail = occupancy->tail, mean = 0, square = 0;
    for (size_t i = 0; i < occupancy->shares.count; i++) {
        double share = occupancy->shares.items[i], at = (double)i;
        if (i + 1 == occupancy->shares.count) {
            at += tail / (1 - tail);
            square += share * tail / ((1 - tail) * (1 - tail));
        }
        mean += share * at;
        square += share * at * at;
    }
    return square - mean * mean;
}

/* The number present wanders by about one step per arrival, so it takes variance / rate to cross
 * its range. Variable work makes that longer. */
void occupancy_over_time(Analysis *analysis, const IsolatedQueue *isolated,
                         const Occupancy *over_time) {
    set_states(&analysis->results->centres[isolated->index], over_time);
    const double *sum = analysis->tallies[isolated->centre->row].sum;
    double variability = fmin(isolated->mean_square / (2 * isolated->mean * isolated->mean), 100);
    double time = fmax(variance_of(over_time), sum[SUM_PRESENT_AREA]) /
                  (sum[SUM_SERVED] + sum[SUM_ABANDONED]);
    analysis->memory = fmax(analysis->memory, time * fmax(variability, 1));
}
