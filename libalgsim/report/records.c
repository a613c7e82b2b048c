/* The two formats hold the same records, so one walk over the results feeds both, and they differ
 * only in the punctuation around the cells. */
#include "report/records.h"

#include "model/rules.h"
#include "report/decimal.h"
#include "report/designs.h"
#include "report/metrics.h"
#include "report/periods.h"
#include "report/quoting.h"
#include "stats/periods.h"
#include "stats/summary.h"

#include <inttypes.h>
#include <math.h>

enum { DIGITS = 10, FORMAT_VERSION = 1, ESTIMATE_CELLS = 4 };

typedef struct Punctuation {
    const char *(*quote)(Arena *arena, const char *text);
    const char *before_class, *before_metric, *before_number[ESTIMATE_CELLS], *no_value;
    const char *before_period[3];
} Punctuation;

static const Punctuation csv = {quote_csv, ",", ",", {",", ",", ",", ","}, "", {",", ",", ","}};
static const Punctuation json = {
    quote_json,
    ", \"classe\": ",
    ", \"metrica\": \"",
    {"\", \"valor\": ", ", \"ic_inf\": ", ", \"ic_sup\": ", ", \"exato\": "},
    "null",
    {", \"periodo\": ", ", \"inicio\": ", ", \"fim\": "}};

static Punctuation json_punctuation(Language language) {
    Punctuation result = json;
    result.before_class = spelt(language, json.before_class);
    result.before_metric = spelt(language, json.before_metric);
    for (size_t i = 0; i < COUNT_OF(json.before_number); i++)
        result.before_number[i] = spelt(language, json.before_number[i]);
    for (size_t i = 0; i < COUNT_OF(json.before_period); i++)
        result.before_period[i] = spelt(language, json.before_period[i]);
    return result;
}

typedef struct Records {
    FILE *stream;
    Language language;
    bool is_json;
    const Punctuation *punctuation;
    const char *opening, *closing; /* of every record; the opening may start with the mark */
    size_t opening_size;
    size_t skip;       /* bytes of the next opening to leave out: JSON's first comma */
    const char *owner; /* the cells of the centre and the class */
    const char *period_cells;
    const Results *results;
    size_t period; /* or 0 */
    Estimator estimator;
    Arena lasting, per_owner;
} Records;

static const char *real_text(Arena *arena, double number) {
    char *text = arena_raw(arena, DECIMAL_ROOM, 1);
    *decimal_real(text, number, DIGITS) = '\0';
    return text;
}

const char *records_value_text(Arena *arena, Language language, const ReportValue *value) {
    if (!value->known) return "";
    switch (value->type) {
    case ALGSIM_TYPE_INTEGER: return arena_printf(arena, "%" PRId64, value->word.integer);
    case ALGSIM_TYPE_LOGICAL: return spelt(language, value->word.integer ? "verdadeiro" : "falso");
    case ALGSIM_TYPE_TEXT: return value->word.pointer ? value->word.pointer : "";
    case ALGSIM_TYPE_REAL: break;
    }
    if (isinf(value->word.real))
        return spelt(language, value->word.real > 0 ? "infinito" : "-infinito");
    return isnan(value->word.real) ? "" : real_text(arena, value->word.real);
}

static const char *value_cell(Records *records, const ReportValue *value) {
    const Punctuation *punctuation = records->punctuation;
    Arena *arena = &records->lasting;
    const char *text = records_value_text(arena, records->language, value);
    if (!value->known) return punctuation->no_value;
    if (value->type == ALGSIM_TYPE_LOGICAL && records->is_json)
        return value->word.integer ? "true" : "false";
    bool is_text = value->type == ALGSIM_TYPE_TEXT ||
                   (value->type == ALGSIM_TYPE_REAL && !isfinite(value->word.real));
    return is_text ? punctuation->quote(arena, text) : text;
}

/* A NULL name stands for all. */
static void set_owner(Records *records, const char *centre, const char *customers) {
    const Punctuation *punctuation = records->punctuation;
    Arena *arena = &records->per_owner;
    arena_reset(arena);
    const char *all = records->is_json ? "\"*\"" : "*";
    records->owner = arena_printf(
        arena, "%s%s%s%s", centre ? punctuation->quote(arena, centre) : all,
        punctuation->before_class, customers ? punctuation->quote(arena, customers) : all,
        punctuation->before_metric);
}

static void put_record(Records *records, const char *metric, Estimate estimate) {
    fwrite_unlocked(records->opening + records->skip, 1, records->opening_size - records->skip,
                    records->stream);
    records->skip = 0;
    fputs_unlocked(records->owner, records->stream);

    const double numbers[] = {estimate.value, estimate.low, estimate.high, estimate.exact};
    char cells[(1 + ESTIMATE_CELLS) * 2 * DECIMAL_ROOM], *end = stpcpy(cells, metric);
    for (size_t i = 0; i < ESTIMATE_CELLS; i++) {
        end = stpcpy(end, records->punctuation->before_number[i]);
        end = isfinite(numbers[i]) ? decimal_real(end, numbers[i], DIGITS)
                                   : stpcpy(end, records->punctuation->no_value);
    }
    fwrite_unlocked(cells, 1, (size_t)(end - cells), records->stream);
    fputs_unlocked(records->period_cells, records->stream);
    fputs_unlocked(records->closing, records->stream);
}

static void put_figures(Records *records, const char *centre, const char *customers,
                        Subject subject) {
    const Results *results = records->results;
    const Figures *figures = &(subject.measure ? results->measures : results->rows)[subject.index];
    subject.period = records->period;
    set_owner(records, centre, customers);
    for (AlgSimMetric metric = 0; metric < ALGSIM_METRIC_COUNT; metric++)
        if (metric_applies(figures, metric) &&
            (!subject.period || subject_has_metric(results->model, &subject, metric, false)))
            put_record(records, spelt(records->language, metric_words[metric]),
                       summary_read(results, &records->estimator, &subject, metric));
}

static void put_centre(Records *records, const Results *results, size_t index) {
    const Model *model = results->model;
    const Centre *centre = &model->centres.items[index];
    put_figures(records, centre->name, NULL, subject_at_centre(model, index, centre->row));
    for (size_t present = 0; !records->period && present < results->centres[index].states.count;
         present++) {
        char metric[2 * DECIMAL_ROOM];
        *decimal_whole(stpcpy(metric, spelt(records->language, "estado_")), present) = '\0';
        put_record(records, metric, results->centres[index].states.items[present]);
    }
    LIST_EACH (visit, centre->visits) {
        if (visit->class_id == NO_CLASS) continue;
        const char *customers = model->classes.items[visit->class_id].name;
        if (customers)
            put_figures(records, centre->name, customers,
                        subject_at_centre(model, index, visit->row));
    }
}

static void put_results(Records *records, const Results *results) {
    const Model *model = results->model;
    for (size_t i = 0; i < model->centres.count; i++) put_centre(records, results, i);
    for (size_t i = 0; i < model->passive_queues.count; i++)
        put_figures(records, model->passive_queues.items[i].name, NULL,
                    subject_passive_queue(model, i));
    put_figures(records, NULL, NULL, subject_end_to_end(model->network_row));
    LIST_EACH (customers, model->classes)
        if (!customers->is_sourceless && customers->name)
            put_figures(records, NULL, customers->name, subject_end_to_end(customers->row));
    for (size_t i = 0; i < model->measures.count; i++)
        put_figures(records, model->measures.items[i].name, NULL, subject_measure(model, i));
}

static const char *bound_cell(Records *records, double time) {
    if (!isfinite(time)) return records->punctuation->no_value;
    const char *clock = periods_clock_time(&records->lasting, records->results, time);
    return clock ? records->punctuation->quote(&records->lasting, clock)
                 : real_text(&records->lasting, time);
}

static void set_period(Records *records, size_t period) {
    const PeriodPlan *plan = &records->results->model->periods;
    const char *const *before = records->punctuation->before_period,
                      *none = records->punctuation->no_value;
    records->period = period;
    records->period_cells =
        arena_printf(&records->lasting, "%s%s%s%s%s%s", before[0],
                     period ? real_text(&records->lasting, (double)period) : none, before[1],
                     period ? bound_cell(records, periods_start(plan, period)) : none, before[2],
                     period ? bound_cell(records, periods_end(plan, period)) : none);
}

/* A variable, the objective or a requirement stands where a class would. */
static void put_optimum(Records *records, const Optimum *optimum) {
    for (size_t i = 0; i < optimum->variables.count; i++) {
        set_owner(records, spelt(records->language, "otimize"), optimum->variables.items[i].name);
        put_record(records, spelt(records->language, "solucao"),
                   (Estimate){optimum->values[i], NAN, NAN, NAN});
    }
    set_owner(records, spelt(records->language, "otimize"), optimum->goal);
    put_record(records, spelt(records->language, "objetivo"), optimum->objective);
    LIST_EACH (requirement, optimum->requirements) {
        set_owner(records, spelt(records->language, "otimize"), requirement->text);
        put_record(records, spelt(records->language, "folga"), requirement->slack);
    }
}

static void put_all(Records *records, bool with_periods) {
    size_t last = with_periods ? summary_period_count(records->results) : 0;
    for (size_t period = 0; period <= last; period++) {
        if (with_periods) set_period(records, period);
        put_results(records, records->results);
        if (!period && records->results->optimum) put_optimum(records, records->results->optimum);
    }
}

static void put_smpl(Records *records, const Model *model, const SmplFigures *smpl) {
    const struct {
        const char *metric;
        double value;
    } figures[] = {{"smpl_time", smpl->time},
                   {"smpl_util", smpl->utilisation},
                   {"smpl_busy_period", smpl->busy_period},
                   {"smpl_queue_length", smpl->queue_length},
                   {"smpl_release", (double)smpl->releases},
                   {"smpl_preempt", (double)smpl->preemptions},
                   {"smpl_queue", (double)smpl->dequeued}};
    set_owner(records, model->centres.items[0].name, NULL);
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        put_record(records, figures[i].metric, (Estimate){figures[i].value, NAN, NAN, NAN});
}

static void frame_csv(Records *records, const ReportOptions *options, const Report *report,
                      uint64_t number) {
    char *opening = arena_raw(&records->lasting, 2, DECIMAL_ROOM), *end = opening;
    if (number)
        end = decimal_whole(end, number);
    else
        *end++ = RECORDS_NUMBER_MARK;
    *end++ = ',';
    if (options->per_replication) end = stpcpy(decimal_whole(end, report->replication), ",");
    records->opening = opening;
    records->opening_size = (size_t)(end - opening);

    const char **cells = NEW_ARRAY(&records->lasting, const char *, options->column_count);
    size_t size = sizeof "\n";
    for (size_t i = 0; i < options->column_count; i++) {
        cells[i] = value_cell(records, &report->values[i]);
        size += 1 + strlen(cells[i]);
    }
    records->closing = end = arena_raw(&records->lasting, size, 1);
    for (size_t i = 0; i < options->column_count; i++) end = stpcpy(stpcpy(end, ","), cells[i]);
    stpcpy(end, "\n");
}

static void frame_json(Records *records, const ReportOptions *options, const Report *report) {
    Arena *arena = &records->lasting;
    records->opening =
        options->per_replication
            ? arena_printf(
                  arena,
                  spelt(records->language, ",\n    {\"replicacao\": %" PRIu64 ", \"centro\": "),
                  report->replication)
            : spelt(records->language, ",\n    {\"centro\": ");
    records->opening_size = strlen(records->opening);
    records->closing = "}";
    if (report->replication > 1) return;

    records->skip = 1;
    fputs(spelt(records->language, "\n  {\"parametros\": {"), records->stream);
    for (size_t i = 0; i < options->column_count; i++)
        fprintf(records->stream, "%s%s: %s", i ? ", " : "",
                quote_json(arena, options->columns[i].name),
                value_cell(records, &report->values[i]));
    fprintf(records->stream,
            spelt(records->language, "}, \"semente\": %" PRIu64 ", \"resultados\": ["),
            report->results->seed);
}

void records_write(FILE *stream, const ReportOptions *options, const Report *report,
                   uint64_t number) {
    bool is_json = options->format == REPORT_JSON;
    Punctuation punctuation = is_json ? json_punctuation(options->language) : csv;
    Records records = {.stream = stream,
                       .language = options->language,
                       .is_json = is_json,
                       .punctuation = &punctuation,
                       .results = report->results,
                       .period_cells = ""};
    flockfile(stream);
    if (is_json)
        frame_json(&records, options, report);
    else
        frame_csv(&records, options, report, number);
    if (report->smpl)
        put_smpl(&records, report->results->model, report->smpl);
    else
        put_all(&records, options->periods);
    funlockfile(stream);
    arena_free(&records.lasting);
    arena_free(&records.per_owner);
}

static bool is_fixed_column(const ReportOptions *options, const char *name) {
    static const char *const fixed[] = {"cenario", "centro", "classe", "metrica",
                                        "valor",   "ic_inf", "ic_sup", "exato"};
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        if (strcmp(name, spelt(options->language, fixed[i])) == 0) return true;
    static const char *const of_periods[] = {"periodo", "inicio", "fim"};
    for (size_t i = 0; i < COUNT_OF(of_periods); i++)
        if (strcmp(name, spelt(options->language, of_periods[i])) == 0) return options->periods;
    return options->per_replication && strcmp(name, spelt(options->language, "replicacao")) == 0;
}

static bool is_column(const ReportOptions *options, const char *name) {
    for (size_t i = 0; i < options->column_count; i++)
        if (strcmp(name, options->columns[i].name) == 0) return true;
    return false;
}

static const char *column_title(Arena *arena, const ReportOptions *options, const char *name) {
    if (is_fixed_column(options, name)) {
        do name = arena_printf(arena, spelt(options->language, "parametro_%s"), name);
        while (is_column(options, name));
    }
    return quote_csv(arena, name);
}

void records_open(FILE *stream, const ReportOptions *options) {
    Arena arena = {0};
    if (options->format == REPORT_JSON) {
        fprintf(stream,
                spelt(options->language, "{\"formato\": %d, \"algoritmo\": %s, \"cenarios\": ["),
                FORMAT_VERSION, quote_json(&arena, options->algorithm));
    } else {
        fprintf(
            stream,
            spelt(options->language, "cenario,%scentro,classe,metrica,valor,ic_inf,ic_sup,exato%s"),
            options->per_replication ? spelt(options->language, "replicacao,") : "",
            options->periods ? spelt(options->language, ",periodo,inicio,fim") : "");
        for (size_t i = 0; i < options->column_count; i++)
            fprintf(stream, ",%s", column_title(&arena, options, options->columns[i].name));
        fputc('\n', stream);
    }
    arena_free(&arena);
}

/* A report of JSON stays open until the next one, because replications may still continue it. */
void records_begin_report(FILE *stream, const ReportOptions *options, uint64_t reports) {
    if (options->format == REPORT_JSON && reports) fputs("\n  ]},", stream);
}

void records_close(FILE *stream, const ReportOptions *options, uint64_t reports) {
    if (options->format == REPORT_JSON) fputs(reports ? "\n  ]}\n]}\n" : "]}\n", stream);
}
