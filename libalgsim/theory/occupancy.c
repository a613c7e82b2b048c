#include "theory/occupancy.h"

#include <math.h>

void occupancy_normalise(Occupancy *occupancy) {
    double total = 0;
    LIST_EACH (share, occupancy->shares) total += *share;
    LIST_EACH (share, occupancy->shares) *share /= total;
}

/* One who finds j waiting must see j + 1 leave, by service or by giving up, before giving up
 * itself. Without impatience the same mean holds for LIFO, random order and sharing. */
static void add_queued(Prospect *prospect, const Station *station, double share, double ahead,
                       double wait_if_served) {
    double drain = station->servers / station->mean, giving_up = (ahead + 1) * station->impatience;
    double served = share * drain / (drain + giving_up);
    prospect->served += served;
    prospect->waited += served;
    prospect->abandoned += share * giving_up / (drain + giving_up);
    prospect->wait += served * wait_if_served;
}

Prospect occupancy_prospect(Analysis *analysis, const Station *station, const Occupancy *found) {
    Prospect prospect = {.in_target = waiting_in_target(analysis, station, found)};
    double drain = station->servers / station->mean, impatience = station->impatience;
    double wait_if_served = 0;
    int64_t phases = 0; /* summed into it so far */
    for (size_t i = 0; i < found->shares.count; i++) {
        double present = found->first + (double)i, share = found->shares.items[i];
        double ahead = present - station->servers +
                       found->tail / (1 - found->tail) * (i + 1 == found->shares.count);
        if (present >= station->capacity) {
            prospect.lost += share;
        } else if (present < station->servers || station->mean == 0) {
            prospect.served += share;
        } else {
            if (impatience == 0) wait_if_served = (ahead + 1) / drain;
            while (impatience > 0 && (double)phases <= ahead)
                wait_if_served += 1 / (drain + (double)++phases * impatience);
            add_queued(&prospect, station, share, ahead, wait_if_served);
        }
    }
    if (impatience > 0) prospect.abandoned_wait = prospect.abandoned / impatience - prospect.wait;
    return prospect;
}

Tally prospect_tally(const Station *station, const Prospect *prospect, double rate, double mean) {
    double stretch = station->mean > 0 ? mean / station->mean : 0; /* 1 unless it shares */
    double served = rate * prospect->served, work = served * mean;
    double wait = rate * prospect->wait * stretch, queue = wait + rate * prospect->abandoned_wait;
    /* The order of service decides how the waiting splits between the served and the others. */
    if (station->impatience > 0 && station->order != ORDER_FIFO) wait = NAN;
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
                    [SUM_DUTY_TIME] = station->servers}};
}

void tally_add(Tally *into, const Tally *from) {
    for (int i = 0; i < SUM_COUNT; i++) into->sum[i] += from->sum[i];
}

void station_add_up(Analysis *analysis, const Station *station) {
    Tally total = {{0}};
    LIST_EACH (demand, station->demands) tally_add(&total, &analysis->tallies[demand->row]);
    total.sum[SUM_GAP_TIME] = 1;
    total.sum[SUM_DUTY_TIME] = station->servers;
    analysis->tallies[station->centre->row] = total;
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
void occupancy_over_time(Analysis *analysis, const Station *station, const Occupancy *over_time) {
    set_states(&analysis->results->centres[station->index], over_time);
    const double *sum = analysis->tallies[station->centre->row].sum;
    double variability = fmin(station->mean_square / (2 * station->mean * station->mean), 100);
    double time = fmax(variance_of(over_time), sum[SUM_PRESENT_AREA]) /
                  (sum[SUM_SERVED] + sum[SUM_ABANDONED]);
    analysis->memory = fmax(analysis->memory, time * fmax(variability, 1));
}
