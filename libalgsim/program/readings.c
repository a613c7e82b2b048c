/* The program reading results: centro.metrica and margem(centro.metrica). */
#include "program/session.h"
#include "stats/summary.h"

#include <math.h>

/* The arguments of algsim_metric. */
typedef struct Query {
    AlgSimName owner, class_id;
    int64_t member;
    Metric metric;
    int line;
} Query;

static const char *class_name(const Model *model, const Query *query) {
    return model->declarations.items[query->class_id].name;
}

static Subject subject_of(AlgSim *sim, const Model *model, const Query *query) {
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

typedef struct Name {
    char text[300];
} Name;

/* As the program wrote it. */
static Name name_of(const Model *model, const Subject *subject, const Query *query) {
    bool by_class = query->class_id != ALGSIM_NO_NAME;
    const char *owner = subject->centre    ? subject->centre->name
                        : subject->queue   ? subject->queue->name
                        : subject->measure ? subject->measure->name
                        : by_class         ? ""
                                           : "rede";
    char state[32];
    snprintf(state, sizeof state, "estado_%zu", query->metric - ALGSIM_METRIC_COUNT);
    Name name;
    snprintf(name.text, sizeof name.text, "%s%s%s.%s", owner, *owner && by_class ? "." : "",
             by_class ? class_name(model, query) : "",
             query->metric < ALGSIM_METRIC_COUNT ? metric_words[query->metric] : state);
    return name;
}

static void require_applies(AlgSim *sim, const Model *model, const Subject *subject,
                            const Query *query) {
    bool states = sim->program->flags & ALGSIM_USES_STATES;
    Metric like =
        query->metric < ALGSIM_METRIC_COUNT ? query->metric : ALGSIM_METRIC_MAX_POPULATION;
    if (!subject_has_metric(subject, like, states))
        FAIL(sim, query->line, "%s não tem valor, pois a métrica não se aplica aí%s",
             "%s has no value, since the metric does not apply there%s",
             name_of(model, subject, query).text,
             query->metric == ALGSIM_METRIC_SERVICE_LEVEL
                 ? TR(sim->language, " sem meta_de_espera", " without meta_de_espera")
                 : "");
}

static _Noreturn void refuse_value(AlgSim *sim, const Model *model, const Subject *subject,
                                   const Query *query, double unfinished) {
    Name name = name_of(model, subject, query);
    if (unfinished > 0)
        FAIL(sim, query->line,
             "%s não tem valor, pois há clientes que não chegaram a sair (veja incompletos)",
             "%s has no value, since some customers never left (see incompletos)", name.text);
    FAIL(sim, query->line, "%s não tem valor, pois não houve observações suficientes na janela",
         "%s has no value, since the window had too few observations", name.text);
}

static double own_value(AlgSim *sim, const Model *model, const Query *query) {
    Subject subject = subject_of(sim, model, query);
    require_applies(sim, model, &subject, query);
    double value = runner_own_metric(sim, &subject, query->metric);
    if (!isnan(value)) return value;
    refuse_value(sim, model, &subject, query,
                 subject.measure ? 0 : runner_own_metric(sim, &subject, ALGSIM_METRIC_UNFINISHED));
}

static double trial_value(AlgSim *sim, const Query *query) {
    const Model *model = &sim->scenario->next->model;
    Subject subject = subject_of(sim, model, query);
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
    Subject subject = subject_of(sim, results->model, query);
    require_applies(sim, results->model, &subject, query);
    Estimate estimate = summary_estimate(results, &subject, query->metric);
    double value = margin ? fmax(estimate.high - estimate.value, estimate.value - estimate.low)
                          : estimate.value;
    if (!isnan(value)) return value;
    /* A shard goes on only to see whether another simule follows; nothing comes of the value. */
    if (sim->scenario->records) return 1;
    if (isnan(estimate.value))
        refuse_value(sim, results->model, &subject, query,
                     summary_estimate(results, &subject, ALGSIM_METRIC_UNFINISHED).value);
    FAIL(sim, query->line,
         "margem(%s) não tem valor, pois esta simulação não dá um intervalo confiável para a "
         "métrica; use mais replicações (defina replicacoes, ou -r 30)",
         "margem(%s) has no value, since this simulation gives no trustworthy interval for the "
         "metric; use more replications (defina replicacoes, or -r 30)",
         name_of(results->model, &subject, query).text);
}

static const Model *model_of_result(const AlgSim *sim) {
    return sim == &sim->scenario->sim ? NULL : runner_finished_model(sim);
}

double algsim_metric(AlgSim *sim, AlgSimName owner, int64_t member, AlgSimName class_id,
                     int64_t metric, int line) {
    Query query = {owner, class_id, member, (Metric)metric, line};
    if (sim == &sim->scenario->sim && sim->scenario->read_metric) return trial_value(sim, &query);
    const Model *model = model_of_result(sim);
    return model ? own_value(sim, model, &query) : last_value(sim, &query, false);
}

double algsim_margin(AlgSim *sim, AlgSimName owner, int64_t member, AlgSimName class_id,
                     int64_t metric, int line) {
    if (model_of_result(sim))
        FAIL(sim, line, "margem não tem valor em um resultado, que vê uma só replicação",
             "margem has no value in a resultado, which sees a single replication");
    return last_value(sim, &(Query){owner, class_id, member, (Metric)metric, line}, true);
}

static _Noreturn void refuse_unmeasured(AlgSim *sim, int line) {
    FAIL(sim, line, "esta versão não mede períodos nem outros percentis",
         "this version measures neither periods nor other percentiles");
}

static double read_with(AlgSim *sim, const AlgSimReading *reading, int line,
                        typeof(algsim_metric) *read) {
    if (!isnan(reading->percent)) ENFORCE(sim, line, rule_percent, reading->percent);
    if (reading->period != ALGSIM_WHOLE || !isnan(reading->percent)) refuse_unmeasured(sim, line);
    const Model *model = model_of_result(sim);
    if (!model) model = last_results(sim, line)->model;
    AlgSimName class_id =
        model_class_name(sim, model, (AlgSimName)reading->class_id, reading->class_member, line);
    return read(sim, (AlgSimName)reading->owner, reading->member, class_id, reading->metric, line);
}

double algsim_read(AlgSim *sim, const AlgSimReading *reading, int line) {
    return read_with(sim, reading, line, algsim_metric);
}

double algsim_read_margin(AlgSim *sim, const AlgSimReading *reading, int line) {
    return read_with(sim, reading, line, algsim_margin);
}

int64_t algsim_state_metric(AlgSim *sim, int64_t present, int line) {
    ENFORCE(sim, line, rule_range, "estado[n]: n", RANGE_COUNT, (double)present);
    return ALGSIM_METRIC_COUNT + present;
}

int64_t algsim_period_count(AlgSim *sim, int line) { refuse_unmeasured(sim, line); }
