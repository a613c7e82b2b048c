#include "recurrence/series.h"

#include "recurrence/arrivals.h"
#include "recurrence/ledger.h"
#include "recurrence/roster.h"

typedef struct Station {
    Stream services;
    Roster roster;
    Ledger ledger;
} Station;

typedef struct Series {
    /* Two sets, since a centre reads one and writes the other. */
    _Alignas(64) Ticks times[2][BLOCK], entry[2][BLOCK], work[2][BLOCK];
    Ticks services[BLOCK], departures[BLOCK];
    Attempt *attempt;
    Arrivals arrivals;
    Station *stations;
    size_t length;
    Ledger passages;

    int64_t due; /* the customers who entered before the window closed */
    /* Those present are at most those sent less those gone. By next_gone_at, next_gone will be. */
    int64_t gone, gone_by_close, next_gone;
    Ticks next_gone_at;
} Series;

size_t series_length(const Model *model) {
    const Target *target = attempt_target(&model->sources.items->edges);
    size_t length = 0;
    while (target && target->kind == TARGET_CENTRE && length++ < model->centres.count)
        target = attempt_target(&model->centres.items[target->index].edges[ALGSIM_OUTLET_SERVED]);
    return !target || target->kind == TARGET_EXIT ? length : 0;
}

static void open_stations(Series *series) {
    const Attempt *attempt = series->attempt;
    const Model *model = attempt->run->model;
    const RouteEdges *edges = &model->sources.items->edges;
    series->stations = arena_raw(attempt->arena, series->length, sizeof(Station));
    for (size_t i = 0; i < series->length; i++) {
        const Centre *centre = &model->centres.items[attempt_target(edges)->index];
        Station *station = &series->stations[i];
        attempt_open_services(attempt, &station->services, centre);
        roster_open(&station->roster, attempt, centre->servers, i + 1 < series->length);
        ledger_open(&station->ledger, attempt, centre,
                    series->length == 1 ? model->network_row : NO_ROW);
        edges = &centre->edges[ALGSIM_OUTLET_SERVED];
    }
    ledger_open(&series->passages, attempt, NULL, model->network_row);
}

static Convoy convoy_in(Series *series, bool set) {
    return (Convoy){series->times[set], series->entry[set], series->work[set], 0};
}

/* Takes the convoy through the stations from `first` on, and out of the network. */
static void convey(Series *series, size_t first, Convoy convoy) {
    Attempt *attempt = series->attempt;
    for (size_t i = first; i < series->length && convoy.count && !attempt->needs_restart; i++) {
        Station *station = &series->stations[i];
        Ticks *spare = series->times[convoy.arrival == series->times[0]];
        Ticks *departures = station->roster.sorts ? series->departures : spare;
        Convoy sorted = convoy_in(series, convoy.entry == series->entry[0]);
        sorted.arrival = spare;

        stream_read(&station->services, (AlgSimWord *)series->services, convoy.count);
        if (series->length > 1) attempt->passes->add(convoy.work, series->services, convoy.count);
        roster_serve(&station->roster, &convoy, series->services, departures, &sorted);
        ledger_add(&station->ledger, attempt,
                   (Visits){convoy.arrival, departures, series->services, convoy.count});
        convoy.arrival = departures;
        if (station->roster.sorts) convoy = sorted;
    }
    if (series->length > 1 && !attempt->needs_restart)
        ledger_add(&series->passages, attempt,
                   (Visits){convoy.entry, convoy.arrival, convoy.work, convoy.count});
}

static void empty_stations(Series *series) {
    for (size_t i = 0; i < series->length; i++) {
        while (!series->attempt->needs_restart) {
            Convoy convoy = convoy_in(series, 0);
            roster_release(&series->stations[i].roster, &convoy);
            if (!convoy.count) break;
            convey(series, i + 1, convoy);
        }
    }
}

static const Ledger *exits(const Series *series) {
    return series->length > 1 ? &series->passages : &series->stations->ledger;
}

static bool all_due_have_left(const Series *series) {
    return (series->arrivals.ended || series->arrivals.clock > series->attempt->close) &&
           exits(series)->booked == series->due;
}

/* Draws a block of arrivals. Spoils the attempt where too many might be present. */
static Convoy next_convoy(Series *series, Ticks wanted) {
    Attempt *attempt = series->attempt;
    Arrivals *arrivals = &series->arrivals;
    if (arrivals->clock > series->next_gone_at) {
        series->gone = series->next_gone;
        series->next_gone = exits(series)->booked;
        series->next_gone_at = exits(series)->last_departure;
    }
    bool is_open = arrivals->clock <= attempt->close;
    Convoy convoy = convoy_in(series, 0);
    convoy.count = arrivals_next(arrivals, wanted, convoy.arrival);
    if (is_open) {
        series->due += (int64_t)times_until(convoy.arrival, convoy.count, attempt->close);
        series->gone_by_close = series->gone;
    }
    if (arrivals->sent - series->gone > attempt->run->max_present) attempt->needs_restart = true;
    return convoy;
}

/* Spoils the attempt unless the event engine would follow for long enough, even if each customer
 * not yet gone at the close still had every centre to cross. */
static void check_following(Series *series) {
    Attempt *attempt = series->attempt;
    double customers = (double)(series->arrivals.sent - series->gone_by_close);
    if (attempt->close < TICKS_FAR &&
        !attempt_may_follow(attempt, 2 * (double)series->length * customers))
        attempt->needs_restart = true;
}

Ticks series_run(Attempt *attempt, size_t length) {
    Series series; /* not cleared: its blocks are large beside a short replication */
    series.attempt = attempt;
    series.length = length;
    series.due = series.gone = series.gone_by_close = series.next_gone = 0;
    series.next_gone_at = -1;
    arrivals_open(&series.arrivals, attempt);
    open_stations(&series);

    while (!attempt->needs_restart && !all_due_have_left(&series)) {
        bool is_following = series.arrivals.clock > attempt->close;
        Convoy convoy = next_convoy(&series, attempt->close);
        if (length > 1) {
            memcpy(convoy.entry, convoy.arrival, convoy.count * sizeof(Ticks));
            memset(convoy.work, 0, convoy.count * sizeof(Ticks));
        }
        convey(&series, 0, convoy);
        if (series.arrivals.ended) empty_stations(&series);
        if (is_following) check_following(&series);
        attempt_show_progress(attempt, series.arrivals.clock);
    }

    /* The event engine would see arrivals until that last customer leaves. */
    Ticks last_departure = exits(&series)->last_departure;
    check_following(&series);
    while (!attempt->needs_restart && !series.arrivals.ended &&
           series.arrivals.clock <= last_departure) {
        next_convoy(&series, last_departure);
        check_following(&series);
    }
    if (series.arrivals.out_of_range && attempt->close == TICKS_FAR) attempt->needs_restart = true;
    return last_departure;
}
