/* The measured window, and how it is cut into batches. Both engines cut it here, which is why their
 * intervals agree too.
 *
 * The window holds the instants from `first` to `last`, and time averages run from `start`. A batch
 * ends with the instant start + k * stride, or just after the entry of each `quota`-th customer of
 * the window (once that customer has reached its first centre), for as long as the sample has a
 * batch left; the last batch takes the rest. The window's last customer closes it likewise. */
#ifndef REPLICATION_WINDOW_H
#define REPLICATION_WINDOW_H

#include "replication/clock.h"

typedef struct WindowPlan {
    double scale;       /* ticks per unit */
    Ticks start, first; /* first is start + 1 after a warm-up, else 0 */
    Ticks last;         /* TICKS_NEVER without tempo_de_simulacao */
    int64_t customers;  /* INT64_MAX without total_de_clientes */
    Ticks stride;       /* 0 for no cuts by time */
    int64_t quota;      /* 0 for no cuts by count */
} WindowPlan;

typedef enum Phase { PHASE_WARMUP, PHASE_WINDOW, PHASE_FOLLOWING } Phase;

/* A PeriodPlan in ticks. */
typedef struct PeriodTicks {
    size_t in_cycle;           /* 0 without periods */
    Ticks length, cycle;       /* the cycle may be TICKS_FAR */
    const Ticks *ends;         /* or NULL */
    struct PeriodSpan *recent; /* the last one looked up; NULL without periods */
} PeriodTicks;

/* The cuts made so far. Batches count from 1 here: 0 is the warm-up, and the one after the last is
 * all that follows the window. */
typedef struct Window {
    WindowPlan plan;
    Phase phase;
    size_t batch, batch_count, batch_limit; /* the current one; those measured so far; the most */
    Ticks *ends;        /* each batch's last instant: TICKS_NEVER for the current, -1 at index -1 */
    Ticks close;        /* TICKS_FAR until the window closes */
    Ticks edge;         /* the next opening, cut or close by time; may be TICKS_NEVER */
    int64_t entry_edge; /* the next by the window's count of entries; may be INT64_MAX */
    PeriodTicks periods;
} Window;

void window_init(Window *window, AlgSim *sim, const Run *run, const Sample *sample, Arena *arena);
void window_set_periods(Window *window, Arena *arena, const PeriodPlan *plan);
/* Once the instant `edge` is over. */
void window_pass_edge(Window *window);
/* Once the window's entries have reached `entry_edge`. */
void window_pass_entry_edge(Window *window, Ticks now);
/* Drops any cuts that were made ahead of now. */
void window_close(Window *window, Ticks now);

static inline bool window_measures(const Window *window, size_t batch) {
    return batch - 1 < window->batch_count;
}

/* A stretch of time whose figures all go to the same sums. */
typedef struct Slice {
    size_t batch;
    Ticks last; /* its last instant */
    /* Where its time ends: a tick later at the end of a period, whose last instant is the next's.
     */
    Ticks end;
    size_t period; /* from 1; 0 without periods, and outside the window */
} Slice;

/* One occurrence of a period. The window's last instant begins none. */
typedef struct PeriodSpan {
    size_t period;
    Ticks start, end; /* the end is not its own, and may be TICKS_NEVER */
} PeriodSpan;
PeriodSpan window_find_period(const Window *window, Ticks time);

/* The one after a span that ends. */
static inline PeriodSpan window_next_period(const Window *window, PeriodSpan span) {
    const PeriodTicks *periods = &window->periods;
    size_t index = span.period == periods->in_cycle ? 0 : span.period;
    Ticks end =
        span.end + (periods->ends ? periods->ends[index] - (index ? periods->ends[index - 1] : 0)
                                  : periods->length);
    if (index + 1 == periods->in_cycle || end == span.end ||
        end >= ticks_min(window->plan.last, TICKS_FAR))
        return window_find_period(window, span.end);
    return (PeriodSpan){index + 1, span.end, end};
}

static inline PeriodSpan window_period(const Window *window, Ticks time) {
    PeriodSpan *recent = window->periods.recent;
    if (!recent) return (PeriodSpan){0, 0, TICKS_NEVER};
    if (time >= recent->end && recent->period) *recent = window_next_period(window, *recent);
    if (time < recent->start || time >= recent->end) *recent = window_find_period(window, time);
    return *recent;
}

/* The slice that holds an instant, or else that of `earliest_batch`: a cut by count may fall
 * between two arrivals of one instant. */
static inline __attribute__((always_inline)) Slice window_slice(const Window *window, Ticks time,
                                                                size_t earliest_batch) {
    size_t batch = earliest_batch;
    batch += time > window->ends[batch];
    for (size_t span = time > window->ends[batch] ? window->batch + 1 - batch : 1; span > 1;
         span -= span / 2)
        batch += span / 2 & -(size_t)(window->ends[batch + span / 2 - 1] < time);
    Slice slice = {batch, window->ends[batch], window->ends[batch], 0};
    if (!window->periods.in_cycle || !window_measures(window, batch)) return slice;
    PeriodSpan span = window_period(window, time);
    slice.period = span.period;
    if (span.end <= slice.last) slice.last = (slice.end = span.end) - 1;
    return slice;
}

/* Customers are followed for this many arrivals and departures, given those of the window. */
static inline double window_follow_limit(double moves) { return 10 * moves + 10000; }

/* Shifts, failures and processes are followed for ten times their steps in the window, and these.
 */
enum { FEWEST_STEPS_FOLLOWED = 1000000 };

#endif
