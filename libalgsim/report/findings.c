#include "report/findings.h"

#include "model/teams.h"
#include "report/metrics.h"
#include "report/wording.h"

#include <math.h>

Estimate findings_metric(const Results *results, size_t centre, AlgSimMetric metric) {
    return metric_estimate(&results->rows[results->model->centres.items[centre].row], metric);
}

double findings_mean(const Results *results, const Declaration *array, AlgSimMetric metric) {
    double sum = 0, count = 0;
    for (size_t i = 0; i < array->count; i++) {
        double value = findings_metric(results, array->first + i, metric).value;
        if (isnan(value)) continue;
        sum += value;
        count++;
    }
    return count > 0 ? sum / count : NAN;
}

double findings_of_team(const Results *results, const Centre *team, AlgSimMetric metric) {
    return metric_estimate(&results->rows[team->row], metric).value;
}

static double working_share(const Results *results, const Centre *staff) {
    double utilisation = findings_of_team(results, staff, ALGSIM_METRIC_UTILISATION);
    double repair = fmax(findings_of_team(results, staff, ALGSIM_METRIC_REPAIR_FRACTION), 0);
    return isnan(utilisation) ? 0 : repair < 1 ? utilisation / (1 - repair) : 1;
}

const Centre *findings_busiest_team(const Results *results, size_t centre) {
    const Centre *busiest = NULL;
    double highest = -1;
    LIST_EACH (index, results->model->centres.items[centre].teams) {
        const Centre *team = &results->model->teams.items[*index];
        double share = working_share(results, team);
        if (share <= highest) continue;
        busiest = team;
        highest = share;
    }
    return busiest;
}

/* The share of the time out of repair that is spent working. Overloaded centres all work nearly
 * full time, so their load tells them apart. */
static double pressure(const Results *results, size_t centre) {
    const CentreResults *own = &results->centres[centre];
    if (own->overloaded) return 1 + (own->load > 1 ? own->load : 1);
    const Centre *team = findings_busiest_team(results, centre);
    return working_share(results, team ? team : &results->model->centres.items[centre]);
}

/* Many centres may have the same many teams, which are then not looked at again. */
static bool is_as_previous(const Results *results, size_t index) {
    const Centre *centre = &results->model->centres.items[index];
    return centre->teams.count && indices_equal(&centre->teams, &centre[-1].teams) &&
           !results->centres[index].overloaded && !results->centres[index - 1].overloaded;
}

static size_t extreme(const Results *results, size_t first, size_t count, double sign) {
    size_t best = first;
    double most = sign * pressure(results, first);
    for (size_t centre = first + 1; centre < first + count; centre++) {
        double own = is_as_previous(results, centre) ? most : sign * pressure(results, centre);
        if (!(own > most)) continue;
        best = centre;
        most = own;
    }
    return best;
}

size_t findings_busiest(const Results *results, size_t first, size_t count) {
    return extreme(results, first, count, 1);
}

size_t findings_idlest(const Results *results, size_t first, size_t count) {
    return extreme(results, first, count, -1);
}

size_t findings_bottleneck(const Results *results) {
    if (!results->model->centres.count || results->is_difference) return NO_CENTRE;
    size_t centre = findings_busiest(results, 0, results->model->centres.count);
    return pressure(results, centre) > 0 ? centre : NO_CENTRE;
}

const char *findings_declared_name(Page *page, const Declaration *declared) {
    if (!declared->is_array) return declared->name;
    return JOIN(page, declared->count == 1 ? "%s[%zu]" : "%s[1..%zu]", declared->name,
                declared->count);
}

bool findings_has_exact(const Results *results) {
    for (size_t row = 0; row < results->model->row_count; row++)
        for (AlgSimMetric metric = 0; metric < ALGSIM_METRIC_COUNT; metric++)
            if (!isnan(metric_estimate(&results->rows[row], metric).exact)) return true;
    return false;
}

bool findings_has_overload(const Results *results) {
    for (size_t i = 0; i < results->model->centres.count; i++)
        if (results->centres[i].overloaded) return true;
    return results->network_is_overloaded || results->never_settles;
}

/* Its customers in the window, per replication. */
static double entries_from(const Results *results, const Source *source) {
    double entries = 0;
    for (size_t i = 0; i < source->class_count; i++) {
        size_t row = results->model->classes.items[source->first_class + i].row;
        entries += results->rows[row].metric[ALGSIM_METRIC_CUSTOMERS].value;
    }
    return entries;
}

/* The mean gap between its arrivals at the first centre that they reach; NAN without one. */
static double measured_gap(const Results *results, const Source *source) {
    LIST_EACH (centre, results->model->centres) {
        const Visit *visit = centre_visit(centre, source->first_class);
        if (!visit) continue;
        const Estimate *metric = results->rows[visit->row].metric;
        return metric[ALGSIM_METRIC_MEAN_INTERVAL].value * metric[ALGSIM_METRIC_CUSTOMERS].value /
               entries_from(results, source);
    }
    return NAN;
}

bool findings_ran_dry(const Results *results, const Source *source) {
    if (source->closed || results->is_difference || !isfinite(results->horizon)) return false;
    Source unlimited = *source;
    unlimited.property[ALGSIM_PROPERTY_END] = unlimited.property[ALGSIM_PROPERTY_LIMIT] = NULL;
    double limit = value_number(source->property[ALGSIM_PROPERTY_LIMIT], INFINITY);
    bool reads_trace =
        source_ends(&unlimited) && (source->may_end || !source->property[ALGSIM_PROPERTY_RATE]);
    if (!reads_trace && limit == INFINITY) return false;

    double start = value_number(source->property[ALGSIM_PROPERTY_START], 0);
    double end =
        fmin(results->clock, value_number(source->property[ALGSIM_PROPERTY_END], INFINITY));
    double gap = 1 / source_rate(source), entries = entries_from(results, source);
    if (isnan(gap)) gap = measured_gap(results, source);
    if (!reads_trace) return entries >= limit || (results->warmup > 0 && start + limit * gap < end);
    const Value *interval = source->property[ALGSIM_PROPERTY_INTERVAL];
    if (!source->may_end || (interval && interval->kind == VALUE_DISTRIBUTION &&
                             interval->distribution.kind == ALGSIM_DISTRIBUTION_TRACE)) {
        const DataColumn *gaps = interval->distribution.data;
        if (start + ((double)gaps->count + 1) * gaps->mean < end) return true;
    }
    /* Otherwise the sign is too few customers for the length of the window. */
    return source->may_end &&
           (entries + 2 * sqrt(entries / (double)results->replications) + 1) * gap <
               end - fmax(start, results->warmup);
}

double findings_unfinished(const Results *results) {
    const Model *model = results->model;
    if (results->is_difference) return 0;
    /* A process is a customer of its centres without being one of the network. */
    double at_centres = 0;
    for (size_t i = 0; i < model->centres.count; i++)
        at_centres += fmax(0, findings_metric(results, i, ALGSIM_METRIC_UNFINISHED).value);
    LIST_EACH (queue, model->passive_queues)
        if (model->declarations.items[queue->declaration].kind == DECLARED_SEMAPHORE)
            at_centres += fmax(0, results->rows[queue->row].metric[ALGSIM_METRIC_UNFINISHED].value);
    const Figures *network = &results->rows[model->network_row];
    return fmax(at_centres, metric_estimate(network, ALGSIM_METRIC_UNFINISHED).value);
}

const char *findings_overload(Page *page, const Results *results, const Declaration *declared) {
    if (declared->kind != DECLARED_CENTRE) return NULL;
    size_t count = 0;
    for (size_t i = 0; i < declared->count; i++)
        count += results->centres[declared->first + i].overloaded;
    if (!count) return NULL;

    size_t worst = findings_busiest(results, declared->first, declared->count);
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
