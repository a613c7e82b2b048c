/* recorder_add: cuts a block of visits into cohorts, those that arrived in one slice of the window,
 * and adds each one's sums and histograms to the sample. */
#include "replication/accumulator.h"
#include "replication/gaps.h"
#include "replication/slice_order.h"
#include "replication/states.h"

/* The waits and responses of a block's served. They go to the window's histograms together, since
 * those are slow on a few at a time. */
typedef struct Durations {
    _Alignas(CACHE_LINE) Ticks waits[BLOCK_ROOM], responses[BLOCK_ROOM];
    size_t count;
} Durations;

/* Visits of one fate that arrived in one slice. */
typedef struct Cohort {
    Recorder *recorder;
    Fate fate;
    Slice slice;
    const Visits *visits;
    Summary summary;
    Durations *durations; /* its own follow those counted */
} Cohort;

ALWAYS_INLINE Prefix prefix_of_all(const Cohort *cohort) {
    const Summary *summary = &cohort->summary;
    return (Prefix){
        (int64_t)cohort->visits->count, summary->waited, summary->wait, summary->response, {0}};
}

/* Where the figures of a row go, for a slice of the window. */
typedef struct Account {
    double *window, *period; /* the second may be NULL */
    Spread *period_spread;   /* or NULL */
    double unit;
} Account;

ALWAYS_INLINE Account account_of(const Recorder *recorder, Slice slice) {
    Accumulator *accumulator = recorder->accumulator;
    Account account = {accumulator->sample->batches[slice.batch - 1].rows[recorder->row].sum,
                       .unit = accumulator->unit};
    if (!slice.period) return account;
    Batch *batch;
    Sample *period = accumulator_period(accumulator, slice, &batch);
    account.period = batch->rows[recorder->row].sum;
    if (accumulator->model->periods.has_histograms)
        account.period_spread = &period->spreads[recorder->row];
    return account;
}

ALWAYS_INLINE void add_amount(const Account *account, Sum sum, double amount) {
    account->window[sum] += amount;
    if (account->period) account->period[sum] += amount;
}

ALWAYS_INLINE void add_count(const Account *account, Sum sum, int64_t count) {
    add_amount(account, sum, (double)count);
}

ALWAYS_INLINE void add_time(const Account *account, Sum sum, Ticks ticks) {
    add_amount(account, sum, (double)ticks * account->unit);
}

/* By a division, so that a time that is a decimal on paper is that decimal. */
ALWAYS_INLINE void add_maximum(const Account *account, Sum sum, Ticks ticks, double scale) {
    double time = (double)ticks / scale;
    account->window[sum] = time > account->window[sum] ? time : account->window[sum];
    if (account->period)
        account->period[sum] = time > account->period[sum] ? time : account->period[sum];
}

ALWAYS_INLINE void add_to_spread(const Recorder *recorder, const Durations *durations, size_t first,
                                 size_t count, Spread *spread) {
    const Accumulator *accumulator = recorder->accumulator;
    if (!(recorder->flags & RECORDER_WAITS_ONLY))
        histogram_add_ticks(&spread->response, accumulator->level, durations->responses + first,
                            count, accumulator->unit);
    if (!(recorder->flags & RECORDER_TRIPS) || accumulator->model->keeps_trip_waits)
        histogram_add_ticks(&spread->wait, accumulator->level, durations->waits + first, count,
                            accumulator->unit);
}

ALWAYS_INLINE void add_served(const Account *account, const Recorder *recorder, Prefix visits) {
    add_time(account, SUM_WAIT, visits.wait);
    add_time(account, SUM_RESPONSE, visits.response);
    if (!(recorder->flags & RECORDER_TRIPS)) add_count(account, SUM_WAITED, visits.waited);
}

ALWAYS_INLINE void add_maxima(const Account *account, const Accumulator *accumulator, Ticks wait,
                              Ticks response) {
    add_maximum(account, SUM_LONGEST_WAIT, wait, accumulator->window.plan.scale);
    add_maximum(account, SUM_LONGEST_RESPONSE, response, accumulator->window.plan.scale);
}

static double count_up_to(const Accumulator *accumulator, const Ticks *durations, size_t count,
                          Ticks target) {
    return (double)((int64_t)count - accumulator->passes->excess(durations, count, target).count);
}

/* What needs no periods. */
ALWAYS_INLINE void note_arrivals(const Cohort *cohort, size_t batch) {
    Recorder *recorder = cohort->recorder;
    int64_t count = (int64_t)cohort->visits->count;
    recorder->count += count;
    gaps_note_arrival(recorder, batch, cohort->summary.first_arrival);
    if (!(recorder->flags & (RECORDER_TRIPS | RECORDER_WAITS_ONLY)) &&
        window_measures(&recorder->accumulator->window, batch))
        gaps_count_arrivals(recorder, batch, count, cohort->summary.last_arrival);
    if (recorder->states && cohort->fate == FATE_SERVED)
        states_merge_visits(recorder->states, *cohort->visits);
}

/* The figures that go by the arrival. */
static void add_customers(const Cohort *cohort) {
    static const Sum by_fate[] = {SUM_SERVED, SUM_LOST, SUM_ABANDONED, SUM_UNFINISHED};
    Recorder *recorder = cohort->recorder;
    Accumulator *accumulator = recorder->accumulator;
    const Summary *summary = &cohort->summary;
    int64_t count = (int64_t)cohort->visits->count;
    bool at_centre = !(recorder->flags & RECORDER_TRIPS);
    Account account = account_of(recorder, cohort->slice);
    add_count(&account, SUM_ARRIVALS, count);
    add_count(&account, by_fate[cohort->fate], count);
    if (cohort->fate == FATE_ABANDONED && at_centre)
        add_time(&account, SUM_ABANDONED_WAIT, summary->wait);
    if (cohort->fate != FATE_SERVED) return;

    add_served(&account, recorder, prefix_of_all(cohort));
    add_maxima(&account, accumulator, summary->longest_wait, summary->longest_response);
    if (at_centre) {
        add_time(&account, SUM_WORK, summary->work);
        add_count(&account, SUM_IN_TARGET, summary->in_target);
    }
    size_t first = cohort->durations->count;
    cohort->durations->count += cohort->visits->count;
    if (account.period_spread)
        add_to_spread(recorder, cohort->durations, first, cohort->visits->count,
                      account.period_spread);
    if (recorder->trip_row != SIZE_MAX)
        accumulator_add(accumulator, cohort->slice, recorder->trip_row, SUM_IN_TARGET,
                        count_up_to(accumulator, cohort->durations->responses + first,
                                    cohort->visits->count, accumulator->response_target));
}

/* The figures that go by the clock, between two remainders. Returns the completions. */
ALWAYS_INLINE int64_t add_stretch(const Account *account, const Cohort *cohort, Remainder before,
                                  Remainder after) {
    unsigned flags = cohort->recorder->flags;
    Ticks waiting = before.to_start - after.to_start, unfinished = before.to_end - after.to_end,
          present = before.to_departure - after.to_departure;
    int64_t completions = cohort->fate == FATE_SERVED ? before.services - after.services : 0;
    add_count(account, SUM_COMPLETIONS, completions);
    add_time(account, SUM_PRESENT_AREA, present);
    if (flags & RECORDER_TRIPS) return 0;
    add_time(account, SUM_QUEUE_AREA, flags & RECORDER_IS_TOLD_WORK ? present : waiting);
    if (flags & RECORDER_IS_TOLD_WORK) return completions;
    add_time(account, SUM_BUSY_TIME, unfinished - waiting);
    if (present != unfinished) add_time(account, SUM_BLOCKED_TIME, present - unfinished);
    return completions;
}

ALWAYS_INLINE void add_slice(const Cohort *cohort, Slice slice, Remainder before, Remainder after) {
    Accumulator *accumulator = cohort->recorder->accumulator;
    if (!window_measures(&accumulator->window, slice.batch)) return;
    Account account = account_of(cohort->recorder, slice);
    accumulator->completions += add_stretch(&account, cohort, before, after);
}

/* Moves an excess from one instant on to a later one. It takes a pass only if some time is between.
 */
static void advance_excess(const Cohort *cohort, Excess *excess, const Ticks *times, Ticks from,
                           Ticks to) {
    if (to < excess->first)
        excess->sum -= excess->count * (to - from);
    else
        *excess = cohort->recorder->accumulator->passes->excess(times, cohort->visits->count, to);
}

/* `left` is what remains of the cohort in its own slice and beyond. */
ALWAYS_INLINE void add_slices(const Cohort *cohort, Remainder left) {
    Accumulator *accumulator = cohort->recorder->accumulator;
    const Window *window = &accumulator->window;
    const Visits *visits = cohort->visits;
    const Summary *summary = &cohort->summary;
    bool are_trips =
        cohort->recorder->flags & RECORDER_TRIPS || accumulator->model->trips_are_visits;
    Excess starts = {.first = -1}, ends = starts, departures = starts;
    Slice slice = cohort->slice;
    for (Ticks previous = 0; slice.last < summary->last_departure;) {
        advance_excess(cohort, &starts, visits->start, previous, slice.last);
        advance_excess(cohort, &departures, visits->departure, previous, slice.last);
        if (visits->end)
            advance_excess(cohort, &ends, visits->end, previous, slice.last);
        else
            ends = departures;
        Ticks beyond = slice.end - slice.last;
        Remainder after = {starts.sum - beyond * starts.count, ends.sum - beyond * ends.count,
                           departures.sum - beyond * departures.count, ends.count};
        add_slice(cohort, slice, left, after);
        left = after;
        previous = slice.last;
        slice = window_slice(window, previous + 1, slice.batch);
    }
    add_slice(cohort, slice, left, (Remainder){0});
    if (cohort->slice.batch > window->batch_count) return;
    accumulator->last_departure = ticks_max(accumulator->last_departure, summary->last_departure);
    if (!are_trips) return;
    accumulator->trips_ended += (int64_t)visits->count;
    if (slice.batch > window->batch_count) accumulator->trips_outlasting += departures.count;
}

/* In place, since a copy of a struct that was just written waits for those writes. */
ALWAYS_INLINE void skip_visits(Visits *visits, size_t count) {
    visits->arrival += count;
    visits->start += count;
    visits->departure += count;
    if (visits->end) visits->end += count;
    if (visits->work) visits->work += count;
}

ALWAYS_INLINE Slice slice_of(Recorder *recorder, Ticks time, size_t earliest_batch) {
    const Window *window = &recorder->accumulator->window;
    if (time > window->ends[(ptrdiff_t)recorder->batch - 1] && recorder->batch > earliest_batch)
        earliest_batch = recorder->batch;
    Slice slice = window_slice(window, time, earliest_batch);
    recorder->batch = slice.batch;
    return slice;
}

/* How many of the visits arrived by an instant, if those come first. */
static size_t count_arrived(const Ticks *arrivals, size_t all, Ticks last) {
    size_t count = 0;
    for (size_t span = all; span > 1; span -= span / 2)
        count += span / 2 & -(size_t)(arrivals[count + span / 2] <= last);
    return count + 1;
}

/* Those of a large model have left the cache since its last block. */
ALWAYS_INLINE void prefetch_sums(const Recorder *recorder) {
    const Accumulator *accumulator = recorder->accumulator;
    if (recorder->stride > BLOCK || !window_measures(&accumulator->window, recorder->batch)) return;
    const Tally *tally = &accumulator->sample->batches[recorder->batch - 1].rows[recorder->row];
    for (size_t i = 0; i < sizeof *tally; i += CACHE_LINE)
        __builtin_prefetch((const char *)tally + i, 1);
}

/* Adds the visits if they are a cohort, and short enough for sums in integers. */
static bool add_cohort(Recorder *recorder, Fate fate, const Visits *visits, size_t earliest_batch,
                       Durations *durations) {
    Accumulator *accumulator = recorder->accumulator;
    Cohort cohort; /* not cleared, for speed */
    cohort.recorder = recorder;
    cohort.fate = fate;
    cohort.visits = visits;
    cohort.durations = durations;
    const Summary *summary = &cohort.summary;
    prefetch_sums(recorder);
    accumulator->passes->summarise(visits, recorder->target, &cohort.summary,
                                   durations->waits + durations->count,
                                   durations->responses + durations->count);
    accumulator->is_out_of_range |= summary->is_out_of_range;
    if (accumulator->is_out_of_range) return true;
    cohort.slice = slice_of(recorder, summary->first_arrival, earliest_batch);
    if (summary->last_arrival > cohort.slice.last ||
        (summary->longest_response >= LONG_RESPONSE && visits->count > 1))
        return false;

    note_arrivals(&cohort, cohort.slice.batch);
    if (window_measures(&accumulator->window, cohort.slice.batch)) add_customers(&cohort);
    add_slices(&cohort, (Remainder){summary->wait, summary->wait + summary->work, summary->response,
                                    (int64_t)visits->count});
    return true;
}

/* Finds the ends of periods among the arrivals. False unless there are some, but not too many, and
 * all in one batch. */
static bool plan_cuts(const Window *window, Slice first, Ticks last_arrival, Cuts *cuts) {
    if (!first.period || last_arrival <= first.last || last_arrival > window->ends[first.batch])
        return false;
    PeriodSpan span = *window->periods.recent;
    if ((last_arrival - span.end) / (BLOCK / 2) > span.end - span.start) return false;
    for (cuts->count = 0; span.end <= last_arrival; span = window_next_period(window, span)) {
        if (cuts->count == BLOCK) return false;
        cuts->periods[cuts->count] = span.period;
        cuts->instants[cuts->count++] = span.end;
    }
    *window->periods.recent = span;
    cuts->periods[cuts->count] = span.period;
    cuts->instants[cuts->count] = TICKS_NEVER;
    return true;
}

/* The sums of those who arrived between two prefixes. Returns what is left of them, and of the
 * earlier ones, at the first. */
ALWAYS_INLINE Remainder add_between(const Account *account, const Recorder *recorder,
                                    const Prefix *before, const Prefix *after) {
    Prefix own = {after->count - before->count,
                  after->waited - before->waited,
                  after->wait - before->wait,
                  after->response - before->response,
                  {0}};
    add_count(account, SUM_ARRIVALS, own.count);
    add_count(account, SUM_SERVED, own.count);
    add_served(account, recorder, own);
    if (!(recorder->flags & RECORDER_TRIPS)) add_time(account, SUM_WORK, own.response - own.wait);
    Ticks to_end = before->left.to_end + own.response;
    return (Remainder){before->left.to_start + own.wait, to_end, to_end,
                       before->left.services + own.count};
}

/* The figures that need each customer's own durations, for a part of a cohort. */
static void add_distributions(const Cohort *cohort, Slice slice, int64_t from, int64_t to) {
    const Recorder *recorder = cohort->recorder;
    Accumulator *accumulator = recorder->accumulator;
    const Durations *durations = cohort->durations;
    size_t first = durations->count + (size_t)from, count = (size_t)(to - from);
    Account account = account_of(recorder, slice);
    if (account.period_spread)
        add_to_spread(recorder, durations, first, count, account.period_spread);
    if (recorder->target >= 0)
        add_amount(&account, SUM_IN_TARGET,
                   count_up_to(accumulator, durations->waits + first, count, recorder->target));
    if (accumulator->model->periods.has_maxima)
        add_maxima(&account, accumulator,
                   accumulator->passes->longest(durations->waits + first, count),
                   accumulator->passes->longest(durations->responses + first, count));
    if (recorder->trip_row != SIZE_MAX)
        accumulator_add(accumulator, slice, recorder->trip_row, SUM_IN_TARGET,
                        count_up_to(accumulator, durations->responses + first, count,
                                    accumulator->response_target));
}

/* Gives each period up to the last cut its own figures, and the window their total. */
static void add_cuts(const Cohort *cohort, const Cuts *cuts, size_t batch) {
    Recorder *recorder = cohort->recorder;
    Accumulator *accumulator = recorder->accumulator;
    Sample *sample = accumulator->sample;
    size_t period_batch = (batch - 1) * sample->period_batch_limit / sample->batch_limit;
    const Prefix none = {0}, *before = &none;
    for (size_t i = 0; i < cuts->count; before = &cuts->prefixes[i++]) {
        if (UNLIKELY(cuts->periods[i] > sample->period_count))
            sample_reach_periods(sample, cuts->periods[i]);
        Account account = {sample->periods.items[cuts->periods[i] - 1]
                               .batches[period_batch]
                               .rows[recorder->row]
                               .sum,
                           .unit = accumulator->unit};
        add_stretch(&account, cohort, add_between(&account, recorder, before, &cuts->prefixes[i]),
                    cuts->prefixes[i].left);
    }
    Account account = account_of(recorder, (Slice){.batch = batch});
    accumulator->completions +=
        add_stretch(&account, cohort, add_between(&account, recorder, &none, before), before->left);
    add_maxima(&account, accumulator, cohort->summary.longest_wait,
               cohort->summary.longest_response);
}

/* Served visits in order of arrival need only one pass, however many periods they span. */
static bool add_across_periods(Recorder *recorder, const Visits *visits, Durations *durations) {
    Accumulator *accumulator = recorder->accumulator;
    Cuts cuts;
    Slice slice = slice_of(recorder, visits->arrival[0], 0);
    Ticks last_arrival = visits->arrival[visits->count - 1];
    if (!plan_cuts(&accumulator->window, slice, last_arrival, &cuts)) return false;
    Cohort cohort; /* not cleared, for speed */
    cohort.recorder = recorder;
    cohort.fate = FATE_SERVED;
    cohort.visits = visits;
    cohort.durations = durations;
    const Summary *summary = &cohort.summary;
    recorder->is_unordered = !accumulator->passes->summarise_and_cut(
        visits, &cohort.summary, durations->waits + durations->count,
        durations->responses + durations->count, &cuts);
    if (recorder->is_unordered || summary->is_out_of_range ||
        summary->longest_response >= LONG_RESPONSE)
        return false;

    note_arrivals(&cohort, slice.batch);
    add_cuts(&cohort, &cuts, slice.batch);
    const Prefix all = prefix_of_all(&cohort);
    bool has_distributions = accumulator->model->periods.has_maxima || recorder->target >= 0 ||
                             recorder->trip_row != SIZE_MAX;
    for (size_t i = 0; has_distributions && i <= cuts.count; i++)
        add_distributions(&cohort, (Slice){.batch = slice.batch, .period = cuts.periods[i]},
                          i ? cuts.prefixes[i - 1].count : 0,
                          i < cuts.count ? cuts.prefixes[i].count : all.count);
    cohort.slice = window_slice(&accumulator->window, last_arrival, slice.batch);
    Account account = account_of(recorder, cohort.slice);
    add_slices(&cohort, add_between(&account, recorder, &cuts.prefixes[cuts.count - 1], &all));
    durations->count += visits->count;
    return true;
}

/* Adds the first visits, and leaves how many as the count. False, with none added, where they are
 * no cohort. */
static bool add_first_cohort(Recorder *recorder, Fate fate, Visits *visits, size_t earliest_batch,
                             Durations *durations) {
    const Window *window = &recorder->accumulator->window;
    size_t all = visits->count;
    if (window->periods.in_cycle && fate == FATE_SERVED && !visits->work && !earliest_batch &&
        !recorder->is_unordered && add_across_periods(recorder, visits, durations))
        return true;
    Ticks last = slice_of(recorder, visits->arrival[0], earliest_batch).last;
    if (visits->arrival[all - 1] > last) visits->count = count_arrived(visits->arrival, all, last);
    return add_cohort(recorder, fate, visits, earliest_batch, durations);
}

void recorder_add(Recorder *recorder, Fate fate, Visits *visits, size_t earliest_batch) {
    Durations durations; /* not cleared: its arrays are large */
    VisitColumns ordered;
    bool is_ordered = false;
    durations.count = 0;
    for (size_t left = visits->count; left; visits->count = left) {
        if (!add_first_cohort(recorder, fate, visits, earliest_batch, &durations)) {
            if (!is_ordered) {
                visits->count = left;
                order_by_slice(recorder->accumulator, visits, earliest_batch, &ordered);
                is_ordered = recorder->is_unordered = true;
                continue;
            }
            Visits one = *visits; /* some response is too long to be summed with others */
            one.count = 1;
            for (size_t i = 0; i < visits->count; i++, skip_visits(&one, 1))
                add_cohort(recorder, fate, &one, earliest_batch, &durations);
        }
        left -= visits->count;
        skip_visits(visits, visits->count);
    }
    if (durations.count)
        add_to_spread(recorder, &durations, 0, durations.count,
                      &recorder->accumulator->sample->spreads[recorder->row]);
}
