#include "recurrence/zones.h"

#include "recurrence/arrivals.h"

#include <math.h>

/* The window's customers, read ahead on a stream of their own. */
typedef struct Census {
    Arrivals arrivals;
    Ticks times[BLOCK];
    size_t count, skipped; /* in `times`; of those, before the window */
    int64_t before;        /* the window's customers in earlier blocks */
} Census;

/* When the window's n-th customer enters, from 1; TICKS_NEVER if there is none. */
static Ticks entry_time(Census *census, const WindowPlan *plan, int64_t n) {
    Arrivals *arrivals = &census->arrivals;
    while (n - census->before > (int64_t)(census->count - census->skipped)) {
        if (arrivals->ended || arrivals->clock > plan->last) return TICKS_NEVER;
        census->before += (int64_t)(census->count - census->skipped);
        double ahead = (double)(plan->customers - census->before) / arrivals->per_tick;
        Ticks from = ticks_min(ticks_max(arrivals->clock, plan->first), TICKS_FAR - 1);
        census->count = arrivals_next(arrivals, from + clock_ticks(1, ahead), census->times);
        census->skipped = census->count && census->times[0] < plan->first
                              ? times_until(census->times, census->count, plan->first - 1)
                              : 0;
    }
    Ticks time = census->times[census->skipped + (size_t)(n - census->before) - 1];
    return time <= plan->last ? time : TICKS_NEVER;
}

/* A cut by count that falls between two entries at one instant is no cut in time. */
static Ticks cut_after(Attempt *attempt, Census *census, int64_t n) {
    Ticks time = entry_time(census, &attempt->plan, n);
    if (time != TICKS_NEVER && entry_time(census, &attempt->plan, n + 1) == time)
        attempt->needs_restart = true;
    return time;
}

static Ticks *cuts_by_count(Attempt *attempt, size_t most) {
    const WindowPlan *plan = &attempt->plan;
    Census census;
    census.count = census.skipped = 0;
    census.before = 0;
    arrivals_open(&census.arrivals, attempt);
    Ticks *cuts = arena_raw(attempt->arena, most + 1, sizeof *cuts);
    for (size_t i = 0; i <= most; i++) {
        int64_t n = (int64_t)(i + 1) * plan->quota;
        cuts[i] =
            i < most && n > 0 && n < plan->customers ? cut_after(attempt, &census, n) : TICKS_NEVER;
    }
    if (plan->customers < INT64_MAX)
        attempt->close = ticks_min(attempt->close, cut_after(attempt, &census, plan->customers));
    return cuts;
}

void zones_lay_out(Attempt *attempt) {
    static const Ticks no_cuts[] = {TICKS_NEVER};
    const WindowPlan *plan = &attempt->plan;
    size_t limit = attempt->sample->batch_limit, zone = 0;
    attempt->close = ticks_min(plan->last, TICKS_FAR);
    const Ticks *by_count =
        plan->quota || plan->customers < INT64_MAX ? cuts_by_count(attempt, limit - 1) : no_cuts;
    Ticks by_time = plan->stride ? plan->start + plan->stride : TICKS_NEVER;

    Ticks *ends = attempt->ends = arena_raw(attempt->arena, limit + 2, sizeof *ends);
    ends[zone++] = plan->first - 1;
    while (zone < limit) {
        if (*by_count <= by_time && *by_count <= attempt->close) {
            ends[zone++] = *by_count++;
        } else if (by_time < attempt->close) {
            ends[zone++] = by_time;
            by_time += plan->stride;
        } else {
            break;
        }
    }
    attempt->last_zone = zone;
    ends[zone] = attempt->close;
    ends[zone + 1] = TICKS_NEVER;
}

void zones_finish(Attempt *attempt, Ticks last_departure) {
    Sample *sample = attempt->sample;
    Ticks from = attempt->plan.start;
    Ticks close = attempt->close < TICKS_FAR ? attempt->close : last_departure;
    size_t count = attempt->last_zone;
    while (count > 1 && attempt->close == TICKS_FAR && attempt->ends[count - 1] >= close) count--;
    for (size_t b = 0; b < count; b++) {
        Ticks to = ticks_min(attempt->ends[b + 1], close);
        double duration = (double)(to - from) / attempt->plan.scale;
        sample->batches[b].duration += duration;
        LIST_EACH (centre, attempt->run->model->centres)
            if (centre->servers < INFINITY)
                sample->batches[b].rows[centre->row].sum[SUM_DUTY_TIME] +=
                    centre->servers * duration;
        from = to;
    }
    sample->batch_count = count;
    sample->last_clock = (double)close / attempt->plan.scale;
}
