#include "replication/window.h"

#include <math.h>
#include <stdlib.h>

/* How many customers the sources bring in all; INFINITY unless each says so. */
static double finite_customers(const Model *model) {
    double total = 0;
    LIST_EACH (source, model->sources) {
        const Value *interval = source->property[ALGSIM_PROPERTY_INTERVAL];
        double limit = value_number(source->property[ALGSIM_PROPERTY_LIMIT], INFINITY);
        if (interval && interval->distribution.kind == ALGSIM_DISTRIBUTION_TRACE)
            limit = fmin(limit, (double)interval->distribution.data->count);
        total += limit;
    }
    return total;
}

static double last_opening(const Model *model) {
    double last = 0;
    LIST_EACH (source, model->sources)
        last = fmax(last, value_number(source->property[ALGSIM_PROPERTY_END], INFINITY));
    return last;
}

static void require_an_end(AlgSim *sim, const Model *model) {
    if (model->may_close) return;
    LIST_EACH (source, model->sources)
        if (!source_ends(source))
            FAIL(sim, source->line,
                 "a simulação não teria fim, pois '%s' nunca para: defina tempo_de_simulacao ou "
                 "total_de_clientes",
                 "the simulation would never end, since '%s' never stops: define "
                 "tempo_de_simulacao or total_de_clientes",
                 source->name);
}

static int64_t share_of(int64_t total, size_t parts) {
    return total > 0 ? (total - 1) / (int64_t)parts + 1 : 0;
}

static WindowPlan window_plan(AlgSim *sim, const Run *run, const Sample *sample) {
    bool by_time = run->horizon < INFINITY, by_count = run->customers < INFINITY;
    if (by_count && !run->model->sources.count)
        FAIL(sim, 0,
             "total_de_clientes conta quem vem de uma fonte ou populacao, e o modelo não tem "
             "nenhuma; use tempo_de_simulacao ou encerre()",
             "total_de_clientes counts those who come from a fonte or populacao, and the model has "
             "none; use tempo_de_simulacao or encerre()");
    if (!by_time && !by_count) require_an_end(sim, run->model);
    double scale = run->scale > 0 ? run->scale : clock_scale(sim, run);
    WindowPlan plan = {.scale = scale,
                       .start = clock_ticks(scale, run->warmup),
                       .last = by_time ? clock_ticks(scale, run->horizon) : TICKS_NEVER,
                       .customers = by_count ? (int64_t)run->customers : INT64_MAX};
    plan.first = run->warmup > 0 ? plan.start + 1 : 0;
    if (sample->batch_limit == 1) return plan;

    double end = by_time || by_count ? run->horizon : last_opening(run->model);
    double customers = end == INFINITY && !by_count ? finite_customers(run->model) : run->customers;
    size_t parts =
        end < INFINITY && customers < INFINITY ? sample->batch_limit / 2 : sample->batch_limit;
    if (end < INFINITY) plan.stride = share_of(clock_ticks(scale, end) - plan.start, parts);
    if (customers < 0x1p62) plan.quota = share_of((int64_t)customers, parts);
    return plan;
}

static bool has_batch_left(const Window *window) { return window->batch < window->batch_limit; }

static void end_batch(Window *window, Ticks last) {
    window->ends[window->batch++] = last;
    window->ends[window->batch] = TICKS_NEVER;
    if (window->phase == PHASE_WINDOW) window->batch_count = window->batch;
}

static void plan_edge(Window *window, Ticks now) {
    const WindowPlan *plan = &window->plan;
    bool cuts = plan->stride && has_batch_left(window) && plan->stride < plan->last - now;
    window->edge = cuts ? now + plan->stride : plan->last;
}

static void plan_entry_edge(Window *window, int64_t entries) {
    const WindowPlan *plan = &window->plan;
    bool cuts = plan->quota && has_batch_left(window) && plan->quota < plan->customers - entries;
    window->entry_edge = cuts ? entries + plan->quota : plan->customers;
}

void window_init(Window *window, AlgSim *sim, const Run *run, const Sample *sample, Arena *arena) {
    WindowPlan plan = window_plan(sim, run, sample);
    size_t batch_limit = sample->batch_limit;
    *window = (Window){.plan = plan,
                       .batch_limit = batch_limit,
                       .ends = (Ticks *)arena_raw(arena, batch_limit + 3, sizeof(Ticks)) + 1,
                       .close = TICKS_FAR,
                       .edge = plan.start,
                       .entry_edge = INT64_MAX};
    window->ends[-1] = -1;
    window->ends[0] = TICKS_NEVER;
    if (plan.first == 0) window_pass_edge(window);
}

void window_set_periods(Window *window, Arena *arena, const PeriodPlan *plan) {
    double scale = window->plan.scale;
    PeriodTicks *periods = &window->periods;
    *periods =
        (PeriodTicks){plan->in_cycle, ticks_max(clock_ticks(scale, plan->length), 1),
                      ticks_max(clock_ticks(scale, plan->cycle), 1), NULL, NEW(arena, PeriodSpan)};
    /* Lengths are rounded one by one, as those of shifts are, so that the two stay in step. */
    Ticks last_end = 0;
    if (plan->ends) {
        Ticks *ends = arena_raw(arena, plan->in_cycle, sizeof *ends);
        for (size_t i = 0; i < plan->in_cycle; i++) {
            Ticks length = last_end < TICKS_FAR ? clock_ticks(scale, plan->lengths[i]) : 0;
            ends[i] = last_end = ticks_min(last_end + length, TICKS_FAR);
        }
        periods->ends = ends;
    } else if (periods->length < TICKS_FAR / (Ticks)plan->in_cycle) {
        last_end = periods->length * (Ticks)plan->in_cycle;
    }
    if (last_end && llabs(last_end - periods->cycle) <= (Ticks)plan->in_cycle)
        periods->cycle = last_end;
}

PeriodSpan window_find_period(const Window *window, Ticks time) {
    const PeriodTicks *periods = &window->periods;
    time = ticks_max(ticks_min(time, ticks_min(window->plan.last, TICKS_FAR) - 1), 0);
    Ticks origin = time < periods->cycle ? 0 : time - time % periods->cycle, start, end;
    size_t index = 0, last = periods->in_cycle - 1;
    if (periods->ends) {
        for (size_t span = periods->in_cycle; span > 1; span -= span / 2)
            index += span / 2 & -(size_t)(periods->ends[index + span / 2 - 1] <= time - origin);
        start = index ? periods->ends[index - 1] : 0;
        end = periods->ends[index];
    } else {
        index = (size_t)ticks_min((time - origin) / periods->length, (Ticks)last);
        start = (Ticks)index * periods->length;
        end = start + periods->length;
    }
    end = origin + (index == last ? periods->cycle : end);
    return (PeriodSpan){index + 1, origin + start,
                        end < ticks_min(window->plan.last, TICKS_FAR) ? end : TICKS_NEVER};
}

void window_pass_edge(Window *window) {
    Ticks now = window->edge;
    if (window->phase == PHASE_WARMUP) {
        window->phase = PHASE_WINDOW;
        end_batch(window, window->plan.first - 1);
        plan_entry_edge(window, 0);
    } else if (now == window->plan.last) {
        window_close(window, now);
        return;
    } else if (has_batch_left(window)) {
        end_batch(window, now);
    }
    plan_edge(window, now);
}

void window_pass_entry_edge(Window *window, Ticks now) {
    if (window->entry_edge == window->plan.customers) {
        window_close(window, now);
        return;
    }
    if (has_batch_left(window)) end_batch(window, now);
    plan_entry_edge(window, window->entry_edge);
}

void window_close(Window *window, Ticks now) {
    while (window->ends[(ptrdiff_t)window->batch - 1] > now) window->batch--;
    window->batch_count = window->batch;
    window->phase = PHASE_FOLLOWING;
    window->close = now;
    window->edge = TICKS_NEVER;
    window->entry_edge = INT64_MAX;
    end_batch(window, now);
}
