#include "report/metrics.h"

#include "base/spelling.h"
#include "model/rules.h"
#include "report/quoting.h"
#include "stats/summary.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>

/* clang-format off */
#define LABEL(id, quantity, portuguese, english) \
    [ALGSIM_METRIC_##id] = {QUANTITY_##quantity, portuguese, english}
static const struct {
    Quantity quantity;
    const char *portuguese, *english;
} labels[ALGSIM_METRIC_COUNT] = {
    LABEL(DURATION, TIME, "Duração da janela medida", "Length of the measured window"),
    LABEL(CUSTOMERS, COUNT, "Número de clientes", "Number of customers"),
    LABEL(COMPLETED, COUNT, "Atendimentos concluídos", "Services completed"),
    LABEL(THROUGHPUT, RATE, "Vazão", "Throughput"),
    LABEL(LOST, COUNT, "Clientes perdidos", "Customers lost"),
    LABEL(ABANDONED, COUNT, "Desistências", "Customers who gave up"),
    LABEL(UNFINISHED, COUNT, "Clientes incompletos", "Unfinished customers"),
    LABEL(LOSS_PROBABILITY, FRACTION, "Probabilidade de perda", "Probability of loss"),
    LABEL(ABANDON_PROBABILITY, FRACTION, "Probabilidade de desistência", "Probability of giving up"),
    LABEL(MEAN_INTERVAL, TIME, "Tempo médio entre chegadas", "Mean time between arrivals"),
    LABEL(MEAN_SERVICE, TIME, "Tempo médio de serviço", "Mean service time"),
    LABEL(MEAN_WAIT, TIME, "Tempo médio de espera", "Mean waiting time"),
    LABEL(WAIT_PROBABILITY, FRACTION, "Probabilidade de espera", "Probability of waiting"),
    LABEL(WAIT_OF_WAITERS, TIME, "Tempo médio de espera para os que esperam", "Mean waiting time of those who wait"),
    LABEL(WAIT_OF_ALL, TIME, "Espera média, com os que desistem", "Mean wait, with those who give up"),
    LABEL(MEAN_RESPONSE, TIME, "Tempo médio do cliente no sistema", "Mean time in the system"),
    LABEL(WAIT_P50, TIME, "Espera: mediana", "Wait: median"),
    LABEL(WAIT_P90, TIME, "Espera: percentil 90", "Wait: 90th percentile"),
    LABEL(WAIT_P95, TIME, "Espera: percentil 95", "Wait: 95th percentile"),
    LABEL(WAIT_P99, TIME, "Espera: percentil 99", "Wait: 99th percentile"),
    LABEL(RESPONSE_P50, TIME, "Tempo no sistema: mediana", "Time in the system: median"),
    LABEL(RESPONSE_P90, TIME, "Tempo no sistema: percentil 90", "Time in the system: 90th percentile"),
    LABEL(RESPONSE_P95, TIME, "Tempo no sistema: percentil 95", "Time in the system: 95th percentile"),
    LABEL(RESPONSE_P99, TIME, "Tempo no sistema: percentil 99", "Time in the system: 99th percentile"),
    LABEL(MAX_WAIT, TIME, "Espera máxima", "Longest wait"),
    LABEL(MAX_RESPONSE, TIME, "Tempo máximo no sistema", "Longest time in the system"),
    LABEL(SERVICE_LEVEL, FRACTION, "Nível de serviço", "Service level"),
    LABEL(UTILISATION, FRACTION, "Utilização", "Utilisation"),
    LABEL(IDLE_PROBABILITY, FRACTION, "Probabilidade de servidor ocioso", "Probability of an idle server"),
    LABEL(BLOCKED_FRACTION, FRACTION, "Fração do tempo em bloqueio", "Share of time blocked"),
    LABEL(REPAIR_FRACTION, FRACTION, "Fração do tempo em reparo", "Share of time under repair"),
    LABEL(PREEMPTIONS, COUNT, "Preempções", "Preemptions"),
    LABEL(MEAN_QUEUE, CUSTOMERS, "Tamanho médio da fila", "Mean queue length"),
    LABEL(MEAN_POPULATION, CUSTOMERS, "Média de clientes presentes", "Mean number present"),
    LABEL(MAX_POPULATION, COUNT, "Máximo de clientes presentes", "Most customers present"),
    LABEL(MAX_QUEUE, COUNT, "Tamanho máximo da fila", "Longest queue"),
    LABEL(MEAN_BATCH, CUSTOMERS, "Tamanho médio do lote", "Mean batch size"),
    LABEL(MEAN, OWN, "Média", "Mean"),
    LABEL(TOTAL, OWN, "Soma", "Sum"),
    LABEL(OBSERVATIONS, COUNT, "Observações", "Observations"),
    LABEL(DEVIATION, OWN, "Desvio padrão", "Standard deviation"),
    LABEL(MINIMUM, OWN, "Mínimo", "Minimum"),
    LABEL(MAXIMUM, OWN, "Máximo", "Maximum"),
    LABEL(P50, OWN, "Mediana", "Median"),
    LABEL(P90, OWN, "Percentil 90", "90th percentile"),
    LABEL(P95, OWN, "Percentil 95", "95th percentile"),
    LABEL(P99, OWN, "Percentil 99", "99th percentile"),
};
/* clang-format on */

const char *metric_label(AlgSimMetric metric, Language language) {
    return TR(language, labels[metric].portuguese, labels[metric].english);
}

Quantity metric_quantity(AlgSimMetric metric) { return labels[metric].quantity; }

bool metric_applies(const Figures *figures, AlgSimMetric metric) {
    return figures->applies[metric];
}

Estimate metric_estimate(const Figures *figures, AlgSimMetric metric) {
    return metric_applies(figures, metric) ? figures->metric[metric] : NO_ESTIMATE;
}

/* What stands before the last dot of a metric's name. */
typedef struct MetricOwner {
    const Figures *figures;      /* NULL when there is no such owner */
    const CentreResults *centre; /* only for a centre's totals */
    Subject subject;
} MetricOwner;

/* Composed, as the compiler has names, and folded too for the language's own words. */
static char *normalised(Arena *arena, const char *text, bool fold) {
    text = quote_plain(arena, text);
    char *mapped = (fold ? spelling_folded : spelling_composed)(text, strlen(text));
    char *copy = arena_printf(arena, "%s", mapped);
    free(mapped);
    return copy;
}

static bool is_class(const Model *model, size_t class_id, const char *name) {
    const char *own = class_id == NO_CLASS ? NULL : model->classes.items[class_id].name;
    return own && strcmp(own, name) == 0;
}

static MetricOwner find_in_centres(const Results *results, const char *name) {
    const Model *model = results->model;
    LIST_EACH (centre, model->centres) {
        size_t length = strlen(centre->name), index = (size_t)(centre - model->centres.items);
        if (strncmp(name, centre->name, length) != 0) continue;
        if (name[length] == '\0')
            return (MetricOwner){&results->rows[centre->row], &results->centres[index],
                                 subject_at_centre(model, index, centre->row)};
        LIST_EACH (visit, centre->visits)
            if (name[length] == '.' && is_class(model, visit->class_id, name + length + 1))
                return (MetricOwner){&results->rows[visit->row], NULL,
                                     subject_at_centre(model, index, visit->row)};
    }
    return (MetricOwner){0};
}

static MetricOwner find_owner(Arena *arena, const Results *results, const char *name,
                              Language language) {
    const Model *model = results->model;
    MetricOwner owner = find_in_centres(results, name);
    if (owner.figures) return owner;
    LIST_EACH (queue, model->passive_queues)
        if (strcmp(name, queue->name) == 0)
            return (MetricOwner){
                &results->rows[queue->row], NULL,
                subject_passive_queue(model, (size_t)(queue - model->passive_queues.items))};
    for (size_t i = 0; i < model->measures.count; i++)
        if (strcmp(name, model->measures.items[i].name) == 0)
            return (MetricOwner){&results->measures[i], NULL, subject_measure(model, i)};
    for (size_t i = 0; i < model->classes.count; i++)
        if (is_class(model, i, name))
            return (MetricOwner){&results->rows[model->classes.items[i].row], NULL,
                                 subject_end_to_end(model->classes.items[i].row)};
    if (strcmp(name, "*") == 0 ||
        strcmp(normalised(arena, name, true), spelt(language, "rede")) == 0)
        owner = (MetricOwner){&results->rows[model->network_row], NULL,
                              subject_end_to_end(model->network_row)};
    return owner;
}

/* A name without a dot is that of a measure, and stands for its mean. */
static ChosenMetric split_name(Arena *arena, const char *name, Language language) {
    char *owner = normalised(arena, name, false), *dot = strrchr(owner, '.');
    if (dot) *dot = '\0';
    return (ChosenMetric){.owner = owner,
                          .word = dot ? normalised(arena, dot + 1, true) : spelt(language, "media"),
                          .label = "",
                          .estimate = NO_ESTIMATE};
}

static void choose_state(Arena *arena, ChosenMetric *chosen, const CentreResults *centre,
                         Language language) {
    const size_t prefix = strlen(spelt(language, "estado_"));
    if (strncmp(chosen->word, spelt(language, "estado_"), prefix) != 0) return;
    char *end;
    size_t present = strtoul(chosen->word + prefix, &end, 10);
    if (*end || !isdigit((unsigned char)chosen->word[prefix])) return;
    chosen->found = true;
    chosen->quantity = QUANTITY_FRACTION;
    chosen->label = arena_printf(
        arena, TR(language, "Fração do tempo com %zu presentes", "Share of time with %zu present"),
        present);
    chosen->estimate = present < centre->states.count ? centre->states.items[present]
                                                      : (Estimate){0, NAN, NAN, NAN};
}

static ChosenMetric chosen_from(const Figures *figures, const char *owner, AlgSimMetric metric,
                                Language language) {
    return (ChosenMetric){owner,
                          spelt(language, metric_words[metric]),
                          metric_label(metric, language),
                          metric_quantity(metric),
                          true,
                          metric_estimate(figures, metric)};
}

/* For a word such as espera_media[3]. */
static void choose_period(Arena *arena, ChosenMetric *chosen, const Results *results,
                          Subject subject, Language language) {
    const char *bracket = strchr(chosen->word, '[');
    subject.period = strtoul(bracket + 1, NULL, 10);
    if (!subject.period || subject.period > summary_period_count(results)) return;
    for (AlgSimMetric metric = 0; metric < ALGSIM_METRIC_COUNT; metric++) {
        if (!subject_has_metric(results->model, &subject, metric, false) ||
            strcmp(chosen->word,
                   arena_printf(arena, "%s[%zu]", spelt(language, metric_words[metric]),
                                subject.period)) != 0)
            continue;
        chosen->found = true;
        chosen->quantity = metric_quantity(metric);
        chosen->label = arena_printf(arena, TR(language, "%s, no período %zu", "%s, in period %zu"),
                                     metric_label(metric, language), subject.period);
        chosen->estimate = summary_read(results, &(Estimator){0}, &subject, metric);
    }
}

static ChosenMetric choose_default(Arena *arena, const Results *results, Language language) {
    const Model *model = results->model;
    if (!model->sources.count && model->measures.count)
        return chosen_from(results->measures,
                           arena_printf(arena, "%s", model->measures.items->name),
                           ALGSIM_METRIC_MEAN, language);
    const Centre *centre =
        !model->sources.count && model->centres.count ? model->centres.items : NULL;
    return chosen_from(&results->rows[centre ? centre->row : model->network_row],
                       centre ? arena_printf(arena, "%s", centre->name) : spelt(language, "rede"),
                       ALGSIM_METRIC_MEAN_RESPONSE, language);
}

ChosenMetric metric_choose(Arena *arena, const Results *results, const char *name,
                           Language language) {
    if (!name) return choose_default(arena, results, language);
    ChosenMetric chosen = split_name(arena, name, language);
    MetricOwner owner = find_owner(arena, results, chosen.owner, language);
    if (!owner.figures) return chosen;
    for (AlgSimMetric metric = 0; metric < ALGSIM_METRIC_COUNT; metric++)
        if (metric_applies(owner.figures, metric) &&
            strcmp(chosen.word, spelt(language, metric_words[metric])) == 0)
            return chosen_from(owner.figures, chosen.owner, metric, language);
    if (strchr(chosen.word, '[')) choose_period(arena, &chosen, results, owner.subject, language);
    if (owner.centre && owner.centre->states.count)
        choose_state(arena, &chosen, owner.centre, language);
    return chosen;
}

static const char *owner_names(Arena *arena, const Model *model, Language language) {
    enum { MOST_NAMES = 30 };
    const char *names = spelt(language, "rede");
    size_t count = 0;
    LIST_EACH (declared, model->declarations) {
        if (declared->kind == DECLARED_STAGE ||
            (declared->kind == DECLARED_SOURCE && model->single_queue))
            continue;
        if (++count > MOST_NAMES) return arena_printf(arena, "%s, ...", names);
        names = arena_printf(arena, "%s, %s", names, declared->name);
        if (declared->is_array) names = arena_printf(arena, "%s[1..%zu]", names, declared->count);
    }
    return names;
}

const char *metric_complaint(Arena *arena, const Results *results, const char *name,
                             Language language) {
    ChosenMetric chosen = split_name(arena, name, language);
    MetricOwner owner = find_owner(arena, results, chosen.owner, language);
    if (!owner.figures)
        return arena_printf(arena,
                            TR(language,
                               "--metric: o modelo não tem '%s'; escreva nome.metrica, como em "
                               "rede.resposta_media, com um destes nomes: %s",
                               "--metric: the model has no '%s'; write name.metric, as in "
                               "rede.resposta_media, with one of these names: %s"),
                            chosen.owner, owner_names(arena, results->model, language));
    const char *known = "";
    for (AlgSimMetric metric = 0; metric < ALGSIM_METRIC_COUNT; metric++)
        if (metric_applies(owner.figures, metric))
            known = arena_printf(arena, "%s%s%s", known, *known ? ", " : "",
                                 spelt(language, metric_words[metric]));
    return arena_printf(arena,
                        TR(language, "--metric: '%s' não tem a métrica '%s'; tem estas: %s%s",
                           "--metric: '%s' has no metric '%s'; it has these: %s%s"),
                        chosen.owner, chosen.word, known,
                        owner.centre ? TR(language, " e, com --states, estado_0, estado_1, ...",
                                          " and, with --states, estado_0, estado_1, ...")
                                     : "");
}
