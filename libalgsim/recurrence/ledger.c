/* Visits whose arrivals share a zone, as do their starts and their departures, are booked together
 * from their summary. Nearly every block is one such group, and takes vector passes alone. */
#include "recurrence/ledger.h"

#include "recurrence/zones.h"

void ledger_open(Ledger *ledger, const Attempt *attempt, const Centre *centre, size_t network_row) {
    const Value *target = centre ? centre->property[ALGSIM_PROPERTY_WAIT_TARGET] : NULL;
    *ledger = (Ledger){.centre_row = centre ? centre->row : NO_ROW,
                       .network_row = network_row,
                       .target = target ? clock_ticks(attempt->plan.scale, target->number) : -1,
                       .previous_arrival = -1};
}

static bool is_measured(const Attempt *attempt, size_t zone) {
    return zone - 1 < attempt->last_zone;
}

static double *sums_of(const Attempt *attempt, size_t zone, size_t row) {
    return attempt->sample->batches[zone - 1].rows[row].sum;
}

/* Shares out, among the zones that it crosses, the time that the group spent between two moments.
 * `before` is its time from arrival to the first of them. */
static void book_span(const Ledger *ledger, const Attempt *attempt, const Summary *group,
                      size_t row, Sum sum, Moment from, Moment to, double before, double length) {
    double booked = 0;
    for (size_t zone = ledger->zone[from]; zone <= ledger->zone[to]; zone++) {
        double until = length;
        if (zone < ledger->zone[to])
            until = (double)(attempt->ends[zone] - group->earliest[AT_ARRIVAL]) * group->count -
                    group->lateness - before;
        if (is_measured(attempt, zone))
            sums_of(attempt, zone, row)[sum] += (until - booked) * attempt->unit;
        booked = until;
    }
}

static void book_row(const Ledger *ledger, const Attempt *attempt, const Summary *group,
                     size_t row) {
    if (is_measured(attempt, ledger->zone[AT_ARRIVAL])) {
        double *sum = sums_of(attempt, ledger->zone[AT_ARRIVAL], row);
        sum[SUM_ARRIVALS] += group->count;
        sum[SUM_SERVED] += group->count;
        sum[SUM_WAIT] += group->wait * attempt->unit;
        sum[SUM_RESPONSE] += (group->wait + group->work) * attempt->unit;
    }
    if (is_measured(attempt, ledger->zone[AT_DEPARTURE]))
        sums_of(attempt, ledger->zone[AT_DEPARTURE], row)[SUM_COMPLETIONS] += group->count;
    book_span(ledger, attempt, group, row, SUM_PRESENT_AREA, AT_ARRIVAL, AT_DEPARTURE, 0,
              group->wait + group->work);
}

static void book_centre(Ledger *ledger, Attempt *attempt, const Summary *group) {
    size_t row = ledger->centre_row;
    book_row(ledger, attempt, group, row);
    book_span(ledger, attempt, group, row, SUM_QUEUE_AREA, AT_ARRIVAL, AT_START, 0, group->wait);
    book_span(ledger, attempt, group, row, SUM_BUSY_TIME, AT_START, AT_DEPARTURE, group->wait,
              group->work);
    if (is_measured(attempt, ledger->zone[AT_DEPARTURE])) attempt->window_moves += group->count;
    if (!is_measured(attempt, ledger->zone[AT_ARRIVAL])) return;

    attempt->window_moves += group->count;
    double *sum = sums_of(attempt, ledger->zone[AT_ARRIVAL], row);
    sum[SUM_WAITED] += group->waited;
    sum[SUM_WORK] += group->work * attempt->unit;
    sum[SUM_IN_TARGET] += group->in_target;
    bool is_first = ledger->previous_arrival < 0;
    Ticks since = is_first ? group->earliest[AT_ARRIVAL] : ledger->previous_arrival;
    ledger->previous_arrival = group->latest[AT_ARRIVAL];
    sum[SUM_GAPS] += group->count - is_first;
    sum[SUM_GAP_TIME] += (double)(ledger->previous_arrival - since) * attempt->unit;
}

/* The group lies in the ledger's zones. */
static void book(Ledger *ledger, Attempt *attempt, const Summary *group) {
    if (ledger->zone[AT_ARRIVAL] > attempt->last_zone || group->count == 0) return;
    ledger->booked += (int64_t)group->count;
    ledger->last_departure = ticks_max(ledger->last_departure, group->latest[AT_DEPARTURE]);
    if (ledger->centre_row != NO_ROW) book_centre(ledger, attempt, group);
    if (ledger->network_row != NO_ROW) book_row(ledger, attempt, group, ledger->network_row);
    /* A service of no length, at the instant of a cut by count, may fall on either side of it. */
    if (group->latest[AT_START] == attempt->ends[ledger->zone[AT_DEPARTURE]] &&
        (attempt->plan.quota || attempt->plan.customers < INT64_MAX))
        attempt->needs_restart = true;
}

static inline bool in_zones(const Ledger *ledger, const Attempt *attempt, const Ticks *times) {
    bool inside = true;
#pragma GCC unroll 3
    for (int m = 0; m < MOMENT_COUNT; m++) {
        size_t zone = ledger->zone[m];
        inside &= times[m] <= attempt->ends[zone] && (!zone || times[m] > attempt->ends[zone - 1]);
    }
    return inside;
}

static void move_to_zones(Ledger *ledger, const Attempt *attempt, const Ticks *times) {
    for (int m = 0; m < MOMENT_COUNT; m++)
        ledger->zone[m] = zone_of(attempt, times[m], ledger->zone[m]);
}

static void add_to_group(Summary *group, const Ticks *times, Ticks target) {
    if (times[AT_ARRIVAL] < group->earliest[AT_ARRIVAL]) {
        group->lateness += (double)(group->earliest[AT_ARRIVAL] - times[AT_ARRIVAL]) * group->count;
        group->earliest[AT_ARRIVAL] = times[AT_ARRIVAL];
    }
#pragma GCC unroll 3
    for (int m = 0; m < MOMENT_COUNT; m++) group->latest[m] = ticks_max(group->latest[m], times[m]);
    Ticks wait = times[AT_START] - times[AT_ARRIVAL];
    group->count++;
    group->waited += (double)ticks_min(wait, 1);
    group->in_target += (double)(wait <= target);
    group->lateness += (double)(times[AT_ARRIVAL] - group->earliest[AT_ARRIVAL]);
    group->wait += (double)wait;
    group->work += (double)(times[AT_DEPARTURE] - times[AT_START]);
}

static void count_all(const Attempt *attempt, Histogram *histogram, const Ticks *durations,
                      size_t count) {
    histogram_add_ticks(histogram, attempt->level, durations, count, attempt->unit);
}

static void count_group(const Ledger *ledger, const Attempt *attempt, const Ticks *waits,
                        const Ticks *responses, size_t count) {
    Spread *spreads = attempt->sample->spreads;
    size_t centre = ledger->centre_row, network = ledger->network_row;
    if (centre != NO_ROW) {
        count_all(attempt, &spreads[centre].wait, waits, count);
        count_all(attempt, &spreads[centre].response, responses, count);
    }
    if (network != NO_ROW && !attempt->run->model->trips_are_visits)
        count_all(attempt, &spreads[network].response, responses, count);
}

static void add_one_by_one(Ledger *ledger, Attempt *attempt, Visits visits) {
    static const Summary nobody = {.earliest = {TICKS_FAR}};
    Summary group = nobody;
    _Alignas(64) Ticks waits[BLOCK], responses[BLOCK];
    size_t measured = 0;
    for (size_t i = 0; i < visits.count; i++) {
        Ticks departure = visits.departure[i];
        if ((uint64_t)departure >= (uint64_t)TICKS_FAR) {
            attempt->needs_restart = true;
            return;
        }
        Ticks times[MOMENT_COUNT] = {visits.arrival[i], departure - visits.work[i], departure};
        if (!in_zones(ledger, attempt, times)) {
            book(ledger, attempt, &group);
            group = nobody;
            move_to_zones(ledger, attempt, times);
        }
        add_to_group(&group, times, ledger->target);
        waits[measured] = times[AT_START] - times[AT_ARRIVAL];
        responses[measured] = departure - times[AT_ARRIVAL];
        measured += is_measured(attempt, ledger->zone[AT_ARRIVAL]);
    }
    book(ledger, attempt, &group);
    if (measured) count_group(ledger, attempt, waits, responses, measured);
}

static bool add_as_one_group(Ledger *ledger, Attempt *attempt, Visits visits) {
    _Alignas(64) Ticks waits[BLOCK], responses[BLOCK];
    Summary group;
    if (!attempt->passes->summarise(&visits, ledger->centre_row != NO_ROW, ledger->target, &group,
                                    waits, responses) ||
        group.latest[AT_DEPARTURE] >= TICKS_FAR)
        return false;
    move_to_zones(ledger, attempt, group.earliest);
    if (!in_zones(ledger, attempt, group.latest)) return false;
    book(ledger, attempt, &group);
    if (!is_measured(attempt, ledger->zone[AT_ARRIVAL])) return true;

    count_group(ledger, attempt, waits, responses, visits.count);
    return true;
}

static Visits part_of(Visits visits, size_t from, size_t count) {
    return (Visits){visits.arrival + from, visits.departure + from, visits.work + from, count};
}

void ledger_add(Ledger *ledger, Attempt *attempt, Visits visits) {
    enum { PIECE = 32 };
    size_t done = 0, whole = visits.count / PASS_STEP * PASS_STEP;
    if (whole >= PIECE && add_as_one_group(ledger, attempt, part_of(visits, 0, whole)))
        done = whole;
    for (; whole > PIECE && done + PIECE <= whole && !attempt->needs_restart; done += PIECE) {
        Visits piece = part_of(visits, done, PIECE);
        if (!add_as_one_group(ledger, attempt, piece)) add_one_by_one(ledger, attempt, piece);
    }
    if (done < visits.count && !attempt->needs_restart)
        add_one_by_one(ledger, attempt, part_of(visits, done, visits.count - done));
}
