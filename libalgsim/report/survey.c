#include "report/survey.h"

#include "report/metrics.h"
#include "report/wording.h"

#include <math.h>

Estimate survey_metric(const Results *results, size_t centre, AlgSimMetric metric) {
    return metric_estimate(&results->rows[results->model->centres.items[centre].row], metric);
}

double survey_mean(const Results *results, const Declaration *array, AlgSimMetric metric) {
    double sum = 0, count = 0;
    for (size_t i = 0; i < array->count; i++) {
        double value = survey_metric(results, array->first + i, metric).value;
        if (isnan(value)) continue;
        sum += value;
        count++;
    }
    return count ? sum / count : NAN;
}

/* Overloaded centres all work nearly full time, so their load tells them apart. */
static double pressure(const Results *results, size_t centre) {
    const CentreResults *own = &results->centres[centre];
    if (own->overloaded) return 1 + (own->load > 1 ? own->load : 1);
    double utilisation = survey_metric(results, centre, ALGSIM_METRIC_UTILISATION).value;
    return isnan(utilisation) ? 0 : utilisation;
}

static size_t extreme(const Results *results, size_t first, size_t count, double sign) {
    size_t best = first;
    for (size_t centre = first + 1; centre < first + count; centre++)
        if (sign * pressure(results, centre) > sign * pressure(results, best)) best = centre;
    return best;
}

size_t survey_busiest(const Results *results, size_t first, size_t count) {
    return extreme(results, first, count, 1);
}

size_t survey_idlest(const Results *results, size_t first, size_t count) {
    return extreme(results, first, count, -1);
}

size_t survey_bottleneck(const Results *results) {
    if (!results->model->centres.count || results->is_difference) return NO_CENTRE;
    size_t centre = survey_busiest(results, 0, results->model->centres.count);
    return pressure(results, centre) > 0 ? centre : NO_CENTRE;
}

const char *survey_declared_name(Page *page, const Declaration *declared) {
    if (!declared->is_array) return declared->name;
    return JOIN(page, declared->count == 1 ? "%s[%zu]" : "%s[1..%zu]", declared->name,
                declared->count);
}

static bool can_happen_at(const Centre *centre, AlgSimMetric metric) {
    switch (metric) {
    case ALGSIM_METRIC_LOST:
    case ALGSIM_METRIC_LOSS_PROBABILITY: return isfinite(centre->capacity);
    case ALGSIM_METRIC_ABANDONED:
    case ALGSIM_METRIC_ABANDON_PROBABILITY: return centre->has_patience;
    case ALGSIM_METRIC_MEAN_QUEUE:
    case ALGSIM_METRIC_WAIT_PROBABILITY:
    case ALGSIM_METRIC_WAIT_P50 ... ALGSIM_METRIC_WAIT_P99: return isfinite(centre->servers);
    default: return metric != ALGSIM_METRIC_UNFINISHED;
    }
}

static bool leads_to_loss(const Arrows *arrows) {
    LIST_EACH (arrow, *arrows)
        if (arrow->target->kind == TARGET_LOSS) return true;
    return false;
}

static bool has_route_to_loss(const Model *model) {
    bool found = false;
    LIST_EACH (source, model->sources) found |= leads_to_loss(&source->arrows);
    LIST_EACH (stage, model->stages) found |= leads_to_loss(&stage->arrows);
    LIST_EACH (centre, model->centres)
        for (size_t outlet = 0; outlet < ALGSIM_OUTLET_COUNT; outlet++)
            found |= leads_to_loss(&centre->arrows[outlet]);
    LIST_EACH (selector, model->selectors) {
        found |= leads_to_loss(&(*selector)->onward);
        LIST_EACH (option, (*selector)->options) found |= option->target->kind == TARGET_LOSS;
    }
    return found;
}

/* Whether some class leaves the network by this outlet, for want of a route. */
static bool lets_out(const Centre *centre, AlgSimOutlet outlet) {
    LIST_EACH (visit, centre->visits)
        if (!survey_always_routed(&centre->arrows[outlet], visit->customers)) return true;
    return false;
}

bool survey_always_routed(const Arrows *arrows, size_t customers) {
    ARROWS_EACH (arrow, arrows, customers)
        if (!arrow->condition) return true;
    return false;
}

bool survey_can_happen(const Model *model, const Centre *centre, AlgSimMetric metric) {
    if (centre) return can_happen_at(centre, metric);
    bool is_loss = metric == ALGSIM_METRIC_LOST || metric == ALGSIM_METRIC_LOSS_PROBABILITY;
    if (!is_loss && metric != ALGSIM_METRIC_ABANDONED &&
        metric != ALGSIM_METRIC_ABANDON_PROBABILITY)
        return metric != ALGSIM_METRIC_UNFINISHED;
    /* A process that a centre turns away goes on with its next statement. */
    LIST_EACH (any, model->centres)
        if (can_happen_at(any, metric) && (any->property[ALGSIM_PROPERTY_SERVICE] || !any->held) &&
            lets_out(any, is_loss ? ALGSIM_OUTLET_LOST : ALGSIM_OUTLET_ABANDONED))
            return true;
    return is_loss && has_route_to_loss(model);
}

bool survey_has_exact(const Results *results) {
    for (size_t row = 0; row < results->model->row_count; row++)
        for (AlgSimMetric metric = 0; metric < ALGSIM_METRIC_COUNT; metric++)
            if (!isnan(metric_estimate(&results->rows[row], metric).exact)) return true;
    return false;
}

bool survey_has_overload(const Results *results) {
    for (size_t i = 0; i < results->model->centres.count; i++)
        if (results->centres[i].overloaded) return true;
    return false;
}

double survey_unfinished(const Results *results) {
    const Model *model = results->model;
    if (results->is_difference) return 0;
    /* A process is a customer of its centres without being one of the network. */
    double at_centres = 0;
    for (size_t i = 0; i < model->centres.count; i++)
        at_centres += fmax(0, survey_metric(results, i, ALGSIM_METRIC_UNFINISHED).value);
    const Figures *network = &results->rows[model->network_row];
    return fmax(at_centres, metric_estimate(network, ALGSIM_METRIC_UNFINISHED).value);
}

const char *survey_overload(Page *page, const Results *results, const Declaration *declared) {
    if (declared->kind != DECLARED_CENTRE) return NULL;
    size_t count = 0;
    for (size_t i = 0; i < declared->count; i++)
        count += results->centres[declared->first + i].overloaded;
    if (!count) return NULL;

    size_t worst = survey_busiest(results, declared->first, declared->count);
    const char *name = results->model->centres.items[worst].name;
    double load = results->centres[worst].load;
    const char *who =
        count == 1
            ? SAY(page, "o centro '%s' está sobrecarregado", "centre '%s' is overloaded", name)
            : SAY(page, "%zu centros de '%s' estão sobrecarregados, e '%s' mais que todos",
                  "%zu centres of '%s' are overloaded, '%s' most of all", count, declared->name,
                  name);
    if (!isnan(load)) who = SAY(page, "%s (carga %s)", "%s (load %s)", who, word_load(page, load));
    return SAY(
        page, "%s: a fila pode crescer sem limite, e as médias dependem da duração da simulação",
        "%s: the queue may grow without bound, and the averages depend on the length of the run",
        who);
}
