/* Runs the parts of the theory in order. They leave the sums that an engine would measure in one
 * time unit of the steady state, so each exact value comes from the same formula as its estimate.
 */
#include "theory/theory.h"

#include "stats/metrics.h"
#include "stats/steadiness.h"
#include "theory/analysis.h"

#include <math.h>

static const double EFFORT = 2e8;
static const double TOLERATED_BIAS = 0.02;

static void set_exact(const Analysis *analysis, Subject subject) {
    const Batch steady = {.duration = 1, .rows = analysis->tallies};
    Figures *figures = &analysis->results->rows[subject.index];
    if (isnan(steady.rows[subject.index].sum[SUM_ARRIVALS])) return;
    for (Metric metric = 0; metric < ALGSIM_METRIC_COUNT; metric++) {
        MetricKind kind = metric_kind(metric);
        if (!figures->applies[metric] || (kind != METRIC_MEAN && kind != METRIC_FRACTION)) continue;
        if (metric == ALGSIM_METRIC_SERVICE_LEVEL && !subject.centre) continue;
        Ratio ratio = metric_ratio(&steady, 1, &subject, metric);
        double value = ratio.above / ratio.below;
        if (ratio.below > 0 && isfinite(value))
            figures->metric[metric].exact = kind == METRIC_FRACTION ? fmin(value, 1) : value;
    }
}

static void set_all_exact(const Analysis *analysis) {
    const Model *model = analysis->model;
    for (size_t i = 0; i < model->centres.count; i++) {
        const Centre *centre = &model->centres.items[i];
        LIST_EACH (visit, centre->visits)
            if (visit->row != centre->row)
                set_exact(analysis, subject_at_centre(model, i, visit->row));
        set_exact(analysis, subject_at_centre(model, i, centre->row));
    }
    for (size_t i = 0; i < model->passive_queues.count; i++)
        if (model->passive_queues.items[i].team)
            set_exact(analysis, subject_passive_queue(model, i));
    LIST_EACH (class_id, model->classes) set_exact(analysis, subject_end_to_end(class_id->row));
    set_exact(analysis, subject_end_to_end(model->network_row));
}

/* Starting empty biases a mean by about memory / duration, less what the warm-up wore off. And all
 * the replications together must span many memories. */
static bool is_far(const Analysis *analysis) {
    const Results *results = analysis->results;
    double memory = analysis->memory, latest = 0;
    if (!(memory > 0)) return false;
    LIST_EACH (source, analysis->model->sources)
        latest = fmax(latest, value_number(source->property[ALGSIM_PROPERTY_START], 0));
    double worn = results->warmup - latest;
    double bias = worn < 0 ? memory - worn : memory * exp(-worn / (2 * memory));
    double duration =
        results->rows[analysis->model->network_row].metric[ALGSIM_METRIC_DURATION].value;
    return fmax(bias, memory / (double)results->replications) > TOLERATED_BIAS * duration;
}

static void solve(Analysis *analysis) {
    const Model *model = analysis->model;
    analysis->tallies = NEW_ARRAY(&analysis->arena, Tally, model->row_count);
    analysis->flow_scale = NEW_ARRAY(&analysis->arena, double, model->classes.count);
    for (size_t row = 0; row < model->row_count; row++)
        for (int i = 0; i < SUM_COUNT; i++) analysis->tallies[row].sum[i] = NAN;
    LIST_EACH (centre, model->centres) analysis->priorities_change |= centre->on_leaving != NULL;

    open_solve(analysis);
    closed_solve(analysis);
    operated_solve(analysis);
    passages_solve(analysis);
    set_all_exact(analysis);
    analysis->results->far_from_steady_state = is_far(analysis);
}

static void begin_analysis(Analysis *analysis, Results *results, const Sample *whole) {
    const Model *model = results->model;
    *analysis = (Analysis){.results = results,
                           .model = model,
                           .whole = whole,
                           .arrivals_go_on = steadiness_arrivals_go_on(results),
                           .effort = EFFORT};
    analysis->arrival_rates = NEW_ARRAY(&analysis->arena, double, model->row_count);
    analysis->has_flows = flows_build(&analysis->flows, model, &analysis->arena);
    if (analysis->has_flows) loads_solve(analysis);
}

static void end_analysis(Analysis *analysis) {
    flows_free(&analysis->flows);
    arena_free(&analysis->arena);
}

void theory_annotate(Results *results, const Sample *whole) {
    Analysis analysis;
    begin_analysis(&analysis, results, whole);
    if (analysis.has_flows) late_arrivals_estimate(&analysis);
    rare_events_check(&analysis);
    if (analysis.has_flows && !results->model_varies) {
        loads_annotate(&analysis);
        if (!results->closed_by_program) solve(&analysis);
    }
    end_analysis(&analysis);
}

void theory_annotate_loads(Results *results) {
    Analysis analysis;
    begin_analysis(&analysis, results, NULL);
    if (analysis.has_flows && !results->model_varies) loads_annotate(&analysis);
    end_analysis(&analysis);
}
