/* The program reading results: centro.metrica and margem(centro.metrica). */
#include "program/session.h"
#include "stats/summary.h"

#include <inttypes.h>
#include <math.h>

/* An AlgSimReading, with its class found. */
typedef struct Query {
    AlgSimName owner, class_id;
    int64_t member;
    Metric metric;
    int line;
    int64_t period; /* or ALGSIM_WHOLE */
    double percent; /* or 0 */
} Query;

static const char *class_name(const Model *model, const Query *query) {
    return model->declarations.items[query->class_id].name;
}

static Subject owner_of(AlgSim *sim, const Model *model, const Query *query) {
    bool by_class = query->class_id != ALGSIM_NO_NAME;
    size_t class_id = by_class ? model_class(model, query->class_id) : 0;
    if (query->owner == ALGSIM_NO_NAME)
        return subject_end_to_end(by_class ? model->classes.items[class_id].row
                                           : model->network_row);
    size_t index = model_member(sim, model, query->owner, query->member, query->line);
    const Declaration *declared = &model->declarations.items[query->owner];
    if (declared->kind == DECLARED_MEASURE) return subject_measure(model, index);
    if (declared->kind != DECLARED_CENTRE)
        return subject_passive_queue(model, declared->first_queue + index - declared->first);
    const Centre *centre = &model->centres.items[index];
    if (!by_class) return subject_at_centre(model, index, centre->row);
    const Visit *visit = centre_visit(centre, class_id);
    if (!visit)
        FAIL(sim, query->line, "a métrica não tem valor, pois a classe '%s' nunca chega a '%s'",
             "the metric has no value, since class '%s' never reaches '%s'",
             class_name(model, query), centre->name);
    return subject_at_centre(model, index, visit->row);
}

static void require_periods(AlgSim *sim, const Model *model, int line) {
    if (model->periods.state != PERIODS_MEASURED)
        FAIL(sim, line, "não há resultados por período: defina periodo, ou use por_periodo",
             "there are no results by period: use 'defina periodo' or por_periodo");
}

static Subject subject_of(AlgSim *sim, const Model *model, const Query *query, size_t periods) {
    Subject subject = owner_of(sim, model, query);
    subject.percent = query->percent;
    if (query->period == ALGSIM_WHOLE) return subject;
    require_periods(sim, model, query->line);
    if (query->period < 1 || (size_t)query->period > periods)
        FAIL(sim, query->line,
             "o período %" PRId64 " não existe: eles vão de 1 a %zu (rede.periodos)",
             "there is no period %" PRId64 ": they run from 1 to %zu (rede.periodos)",
             query->period, periods);
    subject.period = (size_t)query->period;
    return subject;
}

typedef struct MetricName {
    char text[300];
} MetricName;

/* As the program wrote it. */
static MetricName name_of(Language language, const Model *model, const Subject *subject,
                          const Query *query) {
    bool by_class = query->class_id != ALGSIM_NO_NAME;
    const char *owner = subject->centre    ? subject->centre->name
                        : subject->queue   ? subject->queue->name
                        : subject->measure ? subject->measure->name
                        : by_class         ? ""
                                           : spelt(language, "rede");
    char state[32];
    snprintf(state, sizeof state, spelt(language, "estado_%zu"),
             query->metric - ALGSIM_METRIC_COUNT);
    char period[32] = "";
    if (subject->period) snprintf(period, sizeof period, "[%zu]", subject->period);
    MetricName name;
    snprintf(name.text, sizeof name.text, "%s%s%s.%s%s", owner, *owner && by_class ? "." : "",
             by_class ? class_name(model, query) : "",
             query->metric < ALGSIM_METRIC_COUNT ? spelt(language, metric_words[query->metric])
                                                 : state,
             period);
    if (!(subject->percent > 0)) return name;
    MetricName of_median = name;
    snprintf(name.text, sizeof name.text, "%.*s%.10g%s",
             (int)(strlen(of_median.text) - strlen(period) - strlen("50")), of_median.text,
             subject->percent, period);
    return name;
}

static void require_applies(AlgSim *sim, const Model *model, const Subject *subject,
                            const Query *query) {
    bool states = sim->program->flags & ALGSIM_USES_STATES;
    Metric like =
        query->metric < ALGSIM_METRIC_COUNT ? query->metric : ALGSIM_METRIC_MAX_POPULATION;
    if (subject_has_metric(model, subject, like, states)) return;
    Subject of_window = *subject;
    of_window.period = 0;
    const char *detail = "";
    if (subject_has_metric(model, &of_window, like, states))
        detail = TR(sim->language, " por período", " by period");
    else if (query->metric == ALGSIM_METRIC_SERVICE_LEVEL)
        detail = subject->centre
                     ? TR(sim->language, " sem meta_de_espera", " without meta_de_espera")
                     : TR(sim->language, " sem defina meta_de_resposta",
                          " without defina meta_de_resposta");
    FAIL(sim, query->line, "%s não tem valor, pois a métrica não se aplica aí%s",
         "%s has no value, since the metric does not apply there%s",
         name_of(sim->language, model, subject, query).text, detail);
}

static _Noreturn void refuse_value(AlgSim *sim, const Model *model, const Subject *subject,
                                   const Query *query, double unfinished) {
    MetricName name = name_of(sim->language, model, subject, query);
    if (unfinished > 0)
        FAIL(sim, query->line,
             "%s não tem valor, pois há clientes que não chegaram a sair (veja incompletos)",
             "%s has no value, since some customers never left (see incompletos)", name.text);
    FAIL(sim, query->line, "%s não tem valor, pois não houve observações suficientes na janela",
         "%s has no value, since the window had too few observations", name.text);
}

static double own_value(AlgSim *sim, const Model *model, const Query *query) {
    Subject subject = subject_of(sim, model, query, runner_own_period_count(sim));
    require_applies(sim, model, &subject, query);
    double value = runner_own_metric(sim, &subject, query->metric);
    if (!isnan(value)) return value;
    refuse_value(sim, model, &subject, query,
                 subject.measure ? 0 : runner_own_metric(sim, &subject, ALGSIM_METRIC_UNFINISHED));
}

/* A search reads its requirements before it has run anything. */
static size_t trial_period_count(AlgSim *sim, bool is_needed, int line) {
    const PeriodPlan *plan = &sim->scenario->next->model.periods;
    if (is_needed && plan->state == PERIODS_MEASURED && !plan->count)
        FAIL(sim, line,
             "otimize precisa saber quantos períodos há: defina tempo_de_simulacao ou ciclo",
             "otimize must know how many periods there are: give tempo_de_simulacao or ciclo");
    return plan->count;
}

static double trial_value(AlgSim *sim, const Query *query) {
    const Model *model = &sim->scenario->next->model;
    Subject subject = subject_of(
        sim, model, query, trial_period_count(sim, query->period != ALGSIM_WHOLE, query->line));
    require_applies(sim, model, &subject, query);
    return sim->scenario->read_metric(sim, &subject, query->metric);
}

static const Results *last_results(AlgSim *sim, int line) {
    Scenario *scenario = sim->scenario;
    const Options *options = &scenario->session->options;
    if (!scenario->last)
        FAIL(sim, line, "a métrica não tem valor antes do primeiro simule",
             "the metric has no value before the first simule");
    if (options->smpl_stream)
        FAIL(sim, line, "com --smpl, as métricas não têm valor para o programa ler",
             "under --smpl, the metrics have no value for the program to read");
    if (sim == &scenario->sim)
        scenario->has_read_results = true;
    else if (options->share.count)
        FAIL(sim, line, "--shard não aceita um modelo que lê métricas de um simule anterior",
             "--shard cannot take a model that reads the metrics of an earlier simule");
    return &scenario->last->results;
}

static double last_value(AlgSim *sim, const Query *query, bool margin) {
    const Results *results = last_results(sim, query->line);
    Subject subject = subject_of(sim, results->model, query, summary_period_count(results));
    require_applies(sim, results->model, &subject, query);
    Estimator estimator = {0};
    Estimate estimate = summary_read(results, &estimator, &subject, query->metric);
    double value = margin ? fmax(estimate.high - estimate.value, estimate.value - estimate.low)
                          : estimate.value;
    if (!isnan(value)) return value;
    /* A shard goes on only to see whether another simule follows; nothing comes of the value. */
    if (sim->scenario->records) return 1;
    if (isnan(estimate.value))
        refuse_value(
            sim, results->model, &subject, query,
            subject.measure
                ? 0
                : summary_read(results, &estimator, &subject, ALGSIM_METRIC_UNFINISHED).value);
    FAIL(sim, query->line,
         "margem(%s) não tem valor, pois esta simulação não dá um intervalo confiável para a "
         "métrica; use mais replicações (defina replicacoes, ou -r 30)",
         "margem(%s) has no value, since this simulation gives no trustworthy interval for the "
         "metric; use more replications (defina replicacoes, or -r 30)",
         name_of(sim->language, results->model, &subject, query).text);
}

static const Model *model_of_result(const AlgSim *sim) {
    return sim == &sim->scenario->sim ? NULL : runner_finished_model(sim);
}

static bool is_in_trial(const AlgSim *sim) {
    return sim == &sim->scenario->sim && sim->scenario->read_metric;
}

static const Model *model_read(AlgSim *sim, int line) {
    if (is_in_trial(sim)) return &sim->scenario->next->model;
    return model_of_result(sim) ? model_of_result(sim) : last_results(sim, line)->model;
}

static Query query_of(AlgSim *sim, const AlgSimReading *reading, int line) {
    if (!isnan(reading->percent)) ENFORCE(sim, line, rule_percent, reading->percent);
    AlgSimName class_id = model_class_name(
        sim, model_read(sim, line), (AlgSimName)reading->class_id, reading->class_member, line);
    return (Query){(AlgSimName)reading->owner,
                   class_id,
                   reading->member,
                   (Metric)reading->metric,
                   line,
                   reading->period,
                   isnan(reading->percent) ? 0 : reading->percent};
}

double algsim_read(AlgSim *sim, const AlgSimReading *reading, int line) {
    Query query = query_of(sim, reading, line);
    if (is_in_trial(sim)) return trial_value(sim, &query);
    const Model *model = model_of_result(sim);
    return model ? own_value(sim, model, &query) : last_value(sim, &query, false);
}

double algsim_read_margin(AlgSim *sim, const AlgSimReading *reading, int line) {
    if (model_of_result(sim))
        FAIL(sim, line, "margem não tem valor em um resultado, que vê uma só replicação",
             "margem has no value in a resultado, which sees a single replication");
    Query query = query_of(sim, reading, line);
    return last_value(sim, &query, true);
}

double algsim_metric(AlgSim *sim, AlgSimName owner, int64_t member, AlgSimName class_id,
                     int64_t metric, int line) {
    return algsim_read(
        sim, &(AlgSimReading){owner, member, class_id, ALGSIM_WHOLE, metric, ALGSIM_WHOLE, NAN},
        line);
}

double algsim_margin(AlgSim *sim, AlgSimName owner, int64_t member, AlgSimName class_id,
                     int64_t metric, int line) {
    return algsim_read_margin(
        sim, &(AlgSimReading){owner, member, class_id, ALGSIM_WHOLE, metric, ALGSIM_WHOLE, NAN},
        line);
}

int64_t algsim_state_metric(AlgSim *sim, int64_t present, int line) {
    ENFORCE(sim, line, rule_range, spelt(sim->language, "estado[n]: n"), RANGE_COUNT,
            (double)present);
    return ALGSIM_METRIC_COUNT + present;
}

int64_t algsim_period_count(AlgSim *sim, int line) {
    require_periods(sim, model_read(sim, line), line);
    return (int64_t)(is_in_trial(sim)       ? trial_period_count(sim, true, line)
                     : model_of_result(sim) ? runner_own_period_count(sim)
                                            : summary_period_count(last_results(sim, line)));
}
