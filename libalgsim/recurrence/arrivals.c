#include "recurrence/arrivals.h"

#include "replication/periods.h"

#include <math.h>

/* The instants at which one source sends a customer, or a batch. */
typedef struct SourceTimes {
    const Ticks *next, *last; /* those drawn that have yet to be merged */
    uint32_t class_id;
    Ticks *times;
    Stream gaps, sizes;
    Periods *periods; /* in place of the gaps */
    Ticks clock, end; /* of the latest instant; of the last possible one */
    int64_t instants_left, customers_left;
    double per_tick;
    bool skips_gap; /* the next instant is the clock itself */
    bool ended;
    SelectorState *lines; /* of the one-queue form, where it has several */
} SourceTimes;

/* Merged instants on their way to becoming customers. */
typedef struct Batches {
    Ticks times[BLOCK_ROOM];
    uint32_t classes[BLOCK];
    size_t next, count;
    int64_t left; /* of the batch before `next` */
} Batches;

static void open_gaps(const Attempt *attempt, SourceTimes *times, const Source *source) {
    const Value *rate = source->property[ALGSIM_PROPERTY_RATE],
                *interval = source->property[ALGSIM_PROPERTY_INTERVAL];
    StreamKey key = run_stream_key(attempt->run, source->declaration, 0,
                                   rate ? ALGSIM_PROPERTY_RATE : ALGSIM_PROPERTY_INTERVAL, 0);
    if (!rate) {
        attempt_open_stream(attempt, &times->gaps, key, interval, attempt->scale);
        times->per_tick = 1 / ((interval->tree ? interval->tree->magnitude : value_mean(interval)) *
                               attempt->scale);
    } else if (rate->kind == VALUE_SCHEDULE) {
        times->periods = periods_new(attempt->level, attempt->arena, key, &rate->schedule,
                                     attempt->scale, times->clock);
        times->per_tick =
            (value_mean(rate) > 0 ? value_mean(rate) : rate->schedule.levels[0]) / attempt->scale;
    } else if (rate->number > 0) {
        double mean = 1 / rate->number;
        stream_open_on(attempt->level, &times->gaps, attempt->arena, key,
                       &(Distribution){ALGSIM_DISTRIBUTION_EXPONENTIAL, &mean, .count = 1},
                       attempt->scale);
        times->per_tick = rate->number / attempt->scale;
    } else {
        times->ended = true;
    }
}

static void open_source(Arrivals *arrivals, SourceTimes *times, const Source *source) {
    const Attempt *attempt = arrivals->attempt;
    const Value *const *property = source->property;
    const Value *start = property[ALGSIM_PROPERTY_START], *batch = property[ALGSIM_PROPERTY_BATCH];
    double limit = value_number(property[ALGSIM_PROPERTY_LIMIT], INFINITY);
    *times = (SourceTimes){
        .class_id = (uint32_t)source->first_class,
        .clock = clock_ticks(attempt->scale, value_number(start, 0)),
        .end = clock_ticks(attempt->scale, value_number(property[ALGSIM_PROPERTY_END], INFINITY)),
        .customers_left = limit < INFINITY ? (int64_t)limit : INT64_MAX,
        .skips_gap = start && !property[ALGSIM_PROPERTY_RATE],
        .ended = source->closed || limit == 0};
    times->instants_left = batch ? INT64_MAX : times->customers_left;
    if (times->ended) return;
    open_gaps(attempt, times, source);
    arrivals->per_tick += times->per_tick;
    if (source->class_count > 1) {
        times->lines = NEW(attempt->arena, SelectorState);
        selector_init_lines(times->lines, attempt->level, attempt->arena, attempt->run);
    }
    if (!batch) return;
    attempt_open_stream(
        attempt, &times->sizes,
        run_stream_key(attempt->run, source->declaration, 0, ALGSIM_PROPERTY_BATCH, 0), batch, 0);
    if (!arrivals->batches) arrivals->batches = NEW(attempt->arena, Batches);
}

/* A little more than is expected, as a multiple of PASS_STEP. */
static size_t count_for(double expected) {
    if (!(expected < BLOCK - PASS_STEP)) return BLOCK;
    return ((size_t)(expected > 0 ? expected : 0) / PASS_STEP + 1) * PASS_STEP;
}

/* How many of the times come before the source ends. A trace that ran out steps backwards. */
static size_t count_before_end(Arrivals *arrivals, const SourceTimes *source, const Ticks *times,
                               size_t count) {
    Ticks previous = source->clock;
    for (size_t i = 0; i < count; previous = times[i++]) {
        if ((int64_t)i == source->instants_left ||
            ticks_minus(times[i], previous) == STREAM_EXHAUSTED || times[i] == TICKS_NEVER)
            return i;
        if ((uint64_t)times[i] >= (uint64_t)TICKS_FAR) {
            arrivals->out_of_range |= source->end == TICKS_FAR;
            return i;
        }
        if (times[i] > source->end) return i;
    }
    return count;
}

/* Returns whether the times may have gone past the clock's range. */
static bool draw_times(const Arrivals *arrivals, SourceTimes *source, Ticks *times, size_t count) {
    if (source->periods) {
        Ticks time = source->clock;
        for (size_t i = 0; i < count; i++)
            times[i] = time = time < TICKS_FAR ? periods_next(source->periods, time) : time;
        return false;
    }
    times[0] = 0;
    stream_read(&source->gaps, (AlgSimWord *)times + source->skips_gap, count - source->skips_gap);
    source->skips_gap = false;
    return arrivals->attempt->passes->add_up_gaps(source->clock, times, count) >= TICKS_FAR / BLOCK;
}

static size_t read_source(Arrivals *arrivals, SourceTimes *source, Ticks wanted, Ticks *times) {
    if (source->ended) return 0;
    double expected = (double)(ticks_min(wanted, source->end) - source->clock) * source->per_tick;
    size_t count = count_for(
        expected < (double)source->instants_left ? expected : (double)source->instants_left);
    if (draw_times(arrivals, source, times, count) || times[count - 1] >= source->end ||
        source->instants_left < (int64_t)count) {
        size_t drawn = count;
        count = count_before_end(arrivals, source, times, count);
        source->ended = count < drawn;
    }
    if (count) source->clock = times[count - 1];
    source->instants_left -= (int64_t)count;
    return count;
}

static __attribute__((noinline)) void refill(Arrivals *arrivals, SourceTimes *source,
                                             Ticks wanted) {
    size_t count = read_source(arrivals, source, wanted, source->times);
    if (!count) source->times[count++] = TICKS_NEVER;
    source->next = source->times;
    source->last = source->times + count - 1;
}

static void open_merge(Arrivals *arrivals, size_t count) {
    Arena *arena = arrivals->attempt->arena;
    arrivals->heads = tournament_new(arena, count);
    arrivals->orders = arena_raw(arena, arrivals->heads.size, sizeof(int64_t));
    for (size_t i = 0; i < arrivals->heads.size; i++) arrivals->orders[i] = arrivals->next_order++;
    Ticks *firsts = arena_raw(arena, count, sizeof(Ticks));
    for (size_t i = 0; i < count; i++) {
        arrivals->sources[i].times = arena_raw(arena, BLOCK_ROOM, sizeof(Ticks));
        refill(arrivals, &arrivals->sources[i], 0);
        firsts[i] = *arrivals->sources[i].next;
    }
    tournament_fill(&arrivals->heads, firsts, count);
}

Arrivals *arrivals_open(Attempt *attempt) {
    size_t count = attempt->model->sources.count;
    Arrivals *arrivals = NEW(attempt->arena, Arrivals);
    arrivals->attempt = attempt;
    arrivals->sources = arena_raw(attempt->arena, count, sizeof(SourceTimes));
    for (size_t i = 0; i < count; i++)
        open_source(arrivals, &arrivals->sources[i], &attempt->model->sources.items[i]);
    if (count > 1) open_merge(arrivals, count);
    return arrivals;
}

/* The commonest merge, for as long as both have instants drawn. Each step waits for the one before,
 * so it reads those that may come next before it knows which will. */
static size_t merge_two(Arrivals *arrivals, size_t most, Ticks *times, uint32_t *classes) {
    SourceTimes *sources = arrivals->sources;
    const Ticks *a = sources[0].next, *b = sources[1].next;
    size_t count =
        (size_t)ticks_min(ticks_min(sources[0].last - a, sources[1].last - b), (Ticks)most);
    Ticks time_a = *a, time_b = *b;
    size_t i = 0, from_b = 0;
    for (; i < count && time_a != time_b; i++) {
        Ticks next_a = a[1], next_b = b[1], old_a = time_a;
        from_b = time_b < time_a;
        times[i] = ticks_min(time_a, time_b);
        classes[i] = (uint32_t)from_b;
        a += 1 - from_b;
        b += from_b;
        time_a = choose_below(time_b, old_a, old_a, next_a);
        time_b = choose_below(time_b, old_a, next_b, time_b);
    }
    if (!i) return 0;
    sources[0].next = a;
    sources[1].next = b;
    arrivals->orders[from_b] = arrivals->next_order++;
    bool b_is_first = time_b < time_a || (time_b == time_a && !from_b);
    arrivals->heads.nodes[b_is_first] = (Contender){time_a, 0};
    arrivals->heads.nodes[!b_is_first] = (Contender){time_b, 1};
    return i;
}

/* Of two sources with one instant, the first is the one whose previous instant came first. */
static size_t merge_among(Arrivals *arrivals, size_t most, Ticks wanted, Ticks *times,
                          uint32_t *classes) {
    size_t count = 0, size = arrivals->heads.size;
    Contender *nodes = arrivals->heads.nodes, first = nodes[0];
    SourceTimes *sources = arrivals->sources;
    int64_t *orders = arrivals->orders, order = arrivals->next_order;
    for (; count < most && first.time != TICKS_NEVER; count++) {
        SourceTimes *source = &sources[first.index];
        times[count] = first.time;
        classes[count] = source->class_id;
        orders[first.index] = order++;
        if (UNLIKELY(source->next++ == source->last)) refill(arrivals, source, wanted);
        first = tournament_replay(nodes, size, (Contender){*source->next, first.index}, orders);
    }
    nodes[0] = first;
    arrivals->next_order = order;
    return count;
}

static size_t next_instants(Arrivals *arrivals, Ticks wanted, Ticks *times, uint32_t *classes) {
    size_t size = arrivals->heads.size;
    if (!size) return read_source(arrivals, arrivals->sources, wanted, times);
    size_t most = count_for((double)(wanted - arrivals->clock) * arrivals->per_tick), count = 0;
    if (size > 2) return merge_among(arrivals, most, wanted, times, classes);
    while (count < most && arrivals->heads.nodes->time != TICKS_NEVER) {
        size_t merged = merge_two(arrivals, most - count, times + count, classes + count);
        count += merged ? merged
                        : merge_among(arrivals, most - count < PASS_STEP ? most - count : PASS_STEP,
                                      wanted, times + count, classes + count);
    }
    return count;
}

static int64_t batch_size(Arrivals *arrivals, SourceTimes *source, Ticks time) {
    if (!source->customers_left) return 0;
    double size = source->sizes.sampler ? stream_next(&source->sizes).real : 1;
    arrivals->last_event = time;
    if (!(size >= 0 && size <= (double)arrivals->attempt->run->max_present &&
          size == (double)(int64_t)size)) {
        arrivals->attempt->needs_restart = true; /* for the event engine to word the error */
        return 1;
    }
    int64_t sent = ticks_min((int64_t)size, source->customers_left);
    source->customers_left -= sent;
    if (source->customers_left) return sent;
    source->ended = true;
    source->clock = time;
    return sent;
}

static size_t next_in_batches(Arrivals *arrivals, Ticks wanted, Ticks *times, uint32_t *classes) {
    Batches *batches = arrivals->batches;
    const Model *model = arrivals->attempt->model;
    for (size_t count = 0;;) {
        for (; batches->left && count < BLOCK; batches->left--, count++) {
            times[count] = batches->times[batches->next - 1];
            classes[count] = batches->classes[batches->next - 1];
        }
        if (batches->left || (count && batches->next == batches->count)) return count;
        if (batches->next == batches->count) {
            batches->next = 0;
            batches->count = next_instants(arrivals, wanted, batches->times, batches->classes);
            if (!batches->count) return 0;
        }
        SourceTimes *source =
            &arrivals->sources[model->classes.items[batches->classes[batches->next]].source];
        batches->left = batch_size(arrivals, source, batches->times[batches->next++]);
    }
}

size_t arrivals_next(Arrivals *arrivals, Ticks wanted, Ticks *times, uint32_t *classes) {
    size_t count =
        (arrivals->batches ? next_in_batches : next_instants)(arrivals, wanted, times, classes);
    SelectorState *lines = arrivals->sources->lines;
    for (size_t i = 0; lines && i < count; i++)
        classes[i] = (uint32_t)next_hop_next(&lines->next_hop);
    arrivals->ended = !count;
    if (count) arrivals->clock = times[count - 1];
    arrivals->sent += (int64_t)count;
    if (arrivals->out_of_range && attempt_close(arrivals->attempt) == TICKS_FAR &&
        arrivals == arrivals->attempt->arrivals)
        arrivals->attempt->needs_restart = true;
    return count;
}

bool arrivals_class_is_active(void *argument, size_t class_id) {
    const Attempt *attempt = argument;
    size_t index = attempt->model->classes.items[class_id].source;
    const SourceTimes *source = &attempt->arrivals->sources[index];
    return attempt->model->sources.items[index].closed || !source->ended ||
           source->clock > attempt_close(attempt);
}

/* The window's customers, read ahead on streams of their own. */
typedef struct Lookahead {
    Arrivals *arrivals;
    Ticks times[BLOCK_ROOM];
    uint32_t classes[BLOCK];
    size_t count, skipped; /* in `times`; of those, before the window */
    int64_t before;        /* the window's customers in earlier blocks */
} Lookahead;

/* When the window's n-th customer enters, from 1; TICKS_NEVER if there is none. */
static Ticks entry_time(Lookahead *ahead, const WindowPlan *plan, int64_t n) {
    Arrivals *arrivals = ahead->arrivals;
    while (n - ahead->before > (int64_t)(ahead->count - ahead->skipped)) {
        if (arrivals->ended || arrivals->clock > plan->last || arrivals->attempt->needs_restart)
            return TICKS_NEVER;
        ahead->before += (int64_t)(ahead->count - ahead->skipped);
        double length = (double)(plan->customers - ahead->before) / arrivals->per_tick;
        Ticks from = ticks_min(ticks_max(arrivals->clock, plan->first), TICKS_FAR - 1);
        ahead->count =
            arrivals_next(arrivals, from + clock_ticks(1, length), ahead->times, ahead->classes);
        ahead->skipped = ahead->count && ahead->times[0] < plan->first
                             ? times_until(ahead->times, ahead->count, plan->first - 1)
                             : 0;
    }
    Ticks time = ahead->times[ahead->skipped + (size_t)(n - ahead->before) - 1];
    return time <= plan->last ? time : TICKS_NEVER;
}

void arrivals_cut_window(Attempt *attempt) {
    Window *window = &attempt->accumulator.window;
    if (window->phase == PHASE_WARMUP) window_pass_edge(window);
    Lookahead ahead; /* not cleared: its arrays are large beside a short replication */
    ahead.arrivals = window->entry_edge < INT64_MAX ? arrivals_open(attempt) : NULL;
    ahead.count = ahead.skipped = 0;
    ahead.before = 0;
    for (Ticks cut = 0; cut != TICKS_NEVER && window->phase == PHASE_WINDOW;) {
        int64_t n = window->entry_edge;
        cut = n < INT64_MAX ? entry_time(&ahead, &window->plan, n) : TICKS_NEVER;
        while (window->edge < cut && window->edge < TICKS_FAR) window_pass_edge(window);
        if (cut == TICKS_NEVER) break;
        /* A cut between two entries of one instant is no cut in time. */
        if (entry_time(&ahead, &window->plan, n + 1) == cut) attempt->needs_restart = true;
        window_pass_entry_edge(window, cut);
    }
    if (window->phase == PHASE_WINDOW && window->plan.last != TICKS_NEVER)
        attempt->needs_restart = true;
}
