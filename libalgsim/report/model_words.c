#include "report/model_words.h"

#include "report/wording.h"

#include <math.h>

enum { MOST_LISTED = 8 };

static const char *word_list(Page *page, const double *numbers, size_t count) {
    const char *list = "";
    for (size_t i = 0; i < count && i < MOST_LISTED; i++)
        list = JOIN(page, "%s%s%s", list, i ? ", " : "", word_given(page, numbers[i]));
    return count > MOST_LISTED ? JOIN(page, "%s, ...", list) : list;
}

/* Its name, and the arguments that its mean does not give. */
static const char *word_shape(Page *page, const Distribution *distribution) {
    const char *argument[4] = {"", "", "", ""};
    for (size_t i = 0; i < COUNT_OF(argument) && i < distribution->count; i++)
        if (distribution->arguments) argument[i] = word_given(page, distribution->arguments[i]);
    const char *a = argument[0], *b = argument[1], *c = argument[2], *d = argument[3];
    switch (distribution->kind) {
    case ALGSIM_DISTRIBUTION_EXPONENTIAL: return SAY(page, "exponencial", "exponential");
    case ALGSIM_DISTRIBUTION_UNIFORM:
        return SAY(page, "uniforme entre %s e %s", "uniform between %s and %s", a, b);
    case ALGSIM_DISTRIBUTION_BETA:
        return SAY(page, "beta de formas %s e %s, de %s a %s",
                   "beta with shapes %s and %s, from %s to %s", a, b, c, d);
    case ALGSIM_DISTRIBUTION_PERT:
        return SAY(page, "PERT de %s a %s, moda %s", "PERT from %s to %s, mode %s", a, c, b);
    case ALGSIM_DISTRIBUTION_TRIANGULAR:
        return SAY(page, "triangular de %s a %s, moda %s", "triangular from %s to %s, mode %s", a,
                   c, b);
    case ALGSIM_DISTRIBUTION_ERLANG:
        return SAY(page, "Erlang de %s fases", "Erlang with %s phases", a);
    case ALGSIM_DISTRIBUTION_GAMMA: return SAY(page, "gama, desvio %s", "gamma, deviation %s", b);
    case ALGSIM_DISTRIBUTION_HYPEREXPONENTIAL:
        return SAY(page, "hiperexponencial, desvio %s", "hyperexponential, deviation %s", b);
    case ALGSIM_DISTRIBUTION_LOGNORMAL:
        return SAY(page, "lognormal, desvio %s", "lognormal, deviation %s", b);
    case ALGSIM_DISTRIBUTION_NORMAL:
        return SAY(page, "normal, desvio %s", "normal, deviation %s", b);
    case ALGSIM_DISTRIBUTION_TRUNCATED_NORMAL:
        return SAY(page, "normal(%s, %s) truncada entre %s e %s",
                   "normal(%s, %s) truncated between %s and %s", a, b, c, d);
    case ALGSIM_DISTRIBUTION_WEIBULL:
        return SAY(page, "Weibull de forma %s e escala %s", "Weibull of shape %s and scale %s", a,
                   b);
    case ALGSIM_DISTRIBUTION_PARETO:
        return SAY(page, "Pareto de forma %s e mínimo %s", "Pareto of shape %s and minimum %s", a,
                   b);
    case ALGSIM_DISTRIBUTION_RANDOM_INTEGER:
        return SAY(page, "inteiro ao acaso de %s a %s", "random integer from %s to %s", a, b);
    case ALGSIM_DISTRIBUTION_POISSON: return "Poisson";
    case ALGSIM_DISTRIBUTION_GEOMETRIC: return SAY(page, "geométrica", "geometric");
    case ALGSIM_DISTRIBUTION_BERNOULLI: return "Bernoulli";
    case ALGSIM_DISTRIBUTION_DISCRETE:
        return SAY(page, "discreta entre %s", "discrete among %s",
                   word_list(page, distribution->arguments, distribution->count / 2));
    case ALGSIM_DISTRIBUTION_SEQUENCE:
        return SAY(page, "sequência %s", "sequence %s",
                   word_list(page, distribution->arguments, distribution->count));
    case ALGSIM_DISTRIBUTION_EMPIRICAL:
        return SAY(page, "reamostrado de %s, coluna %s", "resampled from %s, column %s",
                   distribution->data->file, distribution->data->name);
    case ALGSIM_DISTRIBUTION_TRACE:
        return SAY(page, "lido em ordem de %s, coluna %s", "read in order from %s, column %s",
                   distribution->data->file, distribution->data->name);
    default: return SAY(page, "constante", "constant");
    }
}

static const char *word_expression(Page *page, const Value *value) {
    return SAY(page, "dado pela expressão da linha %d", "given by the expression on line %d",
               value->line);
}

/* `results` gives the unit of a duration, and is NULL for a count. */
static const char *word_value(Page *page, const Results *results, const Value *value) {
    if (value->kind == VALUE_FUNCTION ||
        (value->kind == VALUE_EXPRESSION && isnan(value_mean(value))))
        return word_expression(page, value);
    if (value->kind == VALUE_SCHEDULE)
        return SAY(page, "%s, conforme o período", "%s, by period",
                   word_list(page, value->schedule.levels, value->schedule.count));
    double mean = value_mean(value);
    const char *amount = results ? word_time(page, results, mean) : word_given(page, mean);
    if (value->kind == VALUE_NUMBER)
        return results ? SAY(page, "determinístico, sempre %s", "deterministic, always %s", amount)
                       : amount;
    const char *shape = value->kind == VALUE_EXPRESSION ? word_expression(page, value)
                                                        : word_shape(page, &value->distribution);
    if (!isfinite(mean)) return SAY(page, "%s, média infinita", "%s, infinite mean", shape);
    return SAY(page, "%s, média %s", "%s, mean %s", shape, amount);
}

static const char *kendall_letter(Page *page, const Value *value) {
    if (value && value->kind == VALUE_NUMBER) return "D";
    if (!value || value->kind != VALUE_DISTRIBUTION) return "G";
    const Distribution *distribution = &value->distribution;
    switch (distribution->kind) {
    case ALGSIM_DISTRIBUTION_EXPONENTIAL: return "M";
    case ALGSIM_DISTRIBUTION_UNIFORM: return distribution->arguments[0] == 0 ? "U" : "G";
    case ALGSIM_DISTRIBUTION_ERLANG:
        return JOIN(page, "E%s", word_given(page, distribution->arguments[0]));
    default: return "G";
    }
}

static const char *kendall_count(Page *page, double count) {
    return isinf(count) ? "∞" : word_given(page, count);
}

const char *word_kendall(Page *page, const Model *model) {
    const Source *source = model->sources.items;
    const Centre *centre = model->centres.items;
    const Value *gap =
        source->property[source->closed ? ALGSIM_PROPERTY_PAUSE : ALGSIM_PROPERTY_INTERVAL];
    const char *notation =
        JOIN(page, "%s/%s/%s", kendall_letter(page, gap),
             kendall_letter(page, centre->property[ALGSIM_PROPERTY_SERVICE]),
             centre->servers_unknown ? "c" : kendall_count(page, centre->servers));
    if (source->closed || isfinite(centre->capacity))
        notation = JOIN(page, "%s/%s", notation, kendall_count(page, centre->capacity));
    if (!source->closed) return notation;
    return JOIN(page, "%s/%s", notation,
                kendall_count(page, value_number(source->property[ALGSIM_PROPERTY_SIZE], 0)));
}

/* Adds a clause about the property, where it is given. The format takes its value. */
static const char *add_clause(Page *page, const char *text, const char *format, const Results *unit,
                              const Value *value) {
    if (!value) return text;
    const char *words = word_value(page, unit, value);
    return JOIN(page, "%s%s%s", text, *text ? "; " : "", JOIN(page, format, words));
}

static const char *word_rate(Page *page, const Results *results, const Value *rate) {
    if (!rate) return "";
    const char *per =
        results->unit && *results->unit ? SAY(page, " por %s", " per %s", results->unit) : "";
    if (rate->kind == VALUE_NUMBER)
        return JOIN(page, "Poisson, %s%s", word_given(page, rate->number), per);
    if (rate->kind != VALUE_SCHEDULE)
        return SAY(page, "Poisson, com a taxa da expressão da linha %d",
                   "Poisson, at the rate of the expression on line %d", rate->line);
    return SAY(page, "Poisson por períodos: %s%s", "Poisson by period: %s%s",
               word_list(page, rate->schedule.levels, rate->schedule.count), per);
}

const char *word_arrivals(Page *page, const Results *results, const Source *source) {
    /* clang-format off */
    static const struct {
        AlgSimProperty property;
        bool is_duration;
        const char *portuguese, *english;
    } clauses[] = {
        {ALGSIM_PROPERTY_SIZE, false, "população fechada de %s", "closed population of %s"},
        {ALGSIM_PROPERTY_PAUSE, true, "tempo fora: %s", "time away: %s"},
        {ALGSIM_PROPERTY_INTERVAL, true, "intervalo %s", "the interval is %s"},
        {ALGSIM_PROPERTY_BATCH, false, "lote: %s", "batch: %s"},
        {ALGSIM_PROPERTY_PRIORITY, false, "prioridade: %s", "priority: %s"},
        {ALGSIM_PROPERTY_START, false, "início em %s", "starts at %s"},
        {ALGSIM_PROPERTY_END, false, "fim em %s", "ends at %s"},
        {ALGSIM_PROPERTY_LIMIT, false, "limite de clientes: %s", "limit of customers: %s"},
    };
    /* clang-format on */
    const char *text = word_rate(page, results, source->property[ALGSIM_PROPERTY_RATE]);
    const DataColumn *instants = source->instants;
    if (instants)
        text = *instants->file
                   ? SAY(page, "nos %zu instantes de %s, coluna %s",
                         "at the %zu instants of %s, column %s", instants->count, instants->file,
                         instants->name)
                   : SAY(page, "em %zu instantes dados", "at %zu given instants", instants->count);
    for (size_t i = 0; i < COUNT_OF(clauses); i++)
        if (!instants || clauses[i].property != ALGSIM_PROPERTY_INTERVAL)
            text = add_clause(
                page, text, TR(page->language, clauses[i].portuguese, clauses[i].english),
                clauses[i].is_duration ? results : NULL, source->property[clauses[i].property]);
    return text;
}

const char *word_servers(Page *page, const Centre *centre) {
    const Value *servers = centre->property[ALGSIM_PROPERTY_SERVERS];
    if (centre->servers_unknown) return SAY(page, "servidores variáveis", "varying servers");
    if (isinf(centre->servers)) return SAY(page, "infinitos servidores", "infinite servers");
    if (servers && servers->kind == VALUE_SCHEDULE)
        return SAY(page, "até %.0f, em turnos", "up to %.0f, in shifts", centre->servers);
    if (centre->servers == 1) return SAY(page, "1 servidor", "1 server");
    return SAY(page, "%.0f servidores", "%.0f servers", centre->servers);
}

static const char *word_discipline(Page *page, const Results *results, const Centre *centre) {
    /* clang-format off */
    static const char *const meanings[][2] = {
        [ALGSIM_DISCIPLINE_FIFO] = {"FIFO (por ordem de chegada)", "FIFO (in order of arrival)"},
        [ALGSIM_DISCIPLINE_LIFO] = {"LIFO (o último a chegar primeiro)", "LIFO (the latest first)"},
        [ALGSIM_DISCIPLINE_RANDOM] = {"ALEATORIA (ao acaso)", "ALEATORIA (at random)"},
        [ALGSIM_DISCIPLINE_SJF] = {"SJF (o menor serviço primeiro)", "SJF (shortest job first)"},
        [ALGSIM_DISCIPLINE_SRPT] = {"SRPT (o menor serviço restante primeiro)", "SRPT (least remaining work first)"},
        [ALGSIM_DISCIPLINE_PRIORITY] = {"PRIORIDADE (sem preempção)", "PRIORIDADE (priority, no preemption)"},
        [ALGSIM_DISCIPLINE_PREEMPTIVE] = {"PREEMPTIVA (prioridade com preempção)", "PREEMPTIVA (priority with preemption)"},
        [ALGSIM_DISCIPLINE_PS] = {"PS (servidores divididos por igual)", "PS (servers shared equally)"},
        [ALGSIM_DISCIPLINE_ROUND_ROBIN] = {"RR (rodízio)", "RR (round robin)"},
    };
    /* clang-format on */
    const char *text =
        TR(page->language, meanings[centre->discipline][0], meanings[centre->discipline][1]);
    const Value *quantum = centre->property[ALGSIM_PROPERTY_QUANTUM];
    double change = value_number(centre->property[ALGSIM_PROPERTY_SWITCH], 0);
    if (quantum)
        text = JOIN(page, "%s, quantum %s", text, word_time(page, results, quantum->number));
    if (change > 0)
        text = SAY(page, "%s, troca %s", "%s, switch %s", text, word_time(page, results, change));
    return text;
}

static const char *word_capacity(Page *page, const Centre *centre) {
    if (isinf(centre->capacity)) return SAY(page, "sem limite", "no limit");
    return SAY(page, "até %s presentes, %s", "up to %s present, %s",
               word_given(page, centre->capacity),
               centre->blocks       ? SAY(page, "com bloqueio", "with blocking")
               : centre->pushes_out ? SAY(page, "com expulsão", "with push-out")
                                    : SAY(page, "com perda", "with loss"));
}

/* The value for all, then each class's own. */
static void define_duration(Page *page, const Results *results, const Centre *centre,
                            AlgSimProperty property, const char *term) {
    const Results *unit =
        property == ALGSIM_PROPERTY_WIDTH || property == ALGSIM_PROPERTY_ASSEMBLY ? NULL : results;
    if (centre->property[property]) {
        page_definition(page, term, word_value(page, unit, centre->property[property]));
        term = "";
    }
    LIST_EACH (own, centre->class_values) {
        if (own->property != property) continue;
        const char *name =
            own->class_id == NO_CLASS ? NULL : results->model->classes.items[own->class_id].name;
        if (own->team)
            name = SAY(page, "%s%scom %s", "%s%swith %s", name ? name : "", name ? " " : "",
                       results->model->teams.items[own->team - 1].name);
        page_definition(
            page, term,
            JOIN(page, "%s: %s", name ? name : "*", word_value(page, unit, own->value)));
        term = "";
    }
}

static const char *word_teams(Page *page, const Model *model, const Centre *centre) {
    enum { MOST_NAMED = 8 };
    const char *text = SAY(page, "os de", "those of");
    for (size_t i = 0; i < centre->teams.count && i <= MOST_NAMED; i++)
        text = JOIN(page, "%s%s %s", text, i ? "," : "",
                    i < MOST_NAMED ? model->teams.items[centre->teams.items[i]].name : "...");
    return text;
}

static void word_operations(Page *page, const Results *results, const Centre *centre) {
    const Value *const *property = centre->property;
    if (property[ALGSIM_PROPERTY_BATCH_LIMIT]) {
        double wait = value_number(property[ALGSIM_PROPERTY_BATCH_WAIT], INFINITY),
               most = property[ALGSIM_PROPERTY_BATCH_LIMIT]->number;
        const char *fewest =
            word_given(page, value_number(property[ALGSIM_PROPERTY_BATCH_MINIMUM], 1));
        const char *text =
            isinf(most) ? SAY(page, "%s ou mais", "%s or more", fewest)
                        : SAY(page, "de %s a %s", "from %s to %s", fewest, word_given(page, most));
        if (isfinite(wait))
            text = SAY(page, "%s, ou os que houver após %s", "%s, or those there are after %s",
                       text, word_time(page, results, wait));
        page_definition(page, SAY(page, "Lote", "Batch"), text);
    }
    define_duration(page, results, centre, ALGSIM_PROPERTY_ASSEMBLY, SAY(page, "Peças", "Parts"));
    define_duration(page, results, centre, ALGSIM_PROPERTY_WIDTH, SAY(page, "Ocupa", "Occupies"));
    define_duration(page, results, centre, ALGSIM_PROPERTY_SETUP, SAY(page, "Preparo", "Set-up"));
    if (property[ALGSIM_PROPERTY_JOCKEYING])
        page_definition(page, SAY(page, "Troca", "Jockeying"),
                        SAY(page, "de fila, com %s a mais que outra",
                            "with %s more than another line",
                            word_given(page, property[ALGSIM_PROPERTY_JOCKEYING]->number)));
    if (value_number(property[ALGSIM_PROPERTY_INTERRUPTED], 0) != ALGSIM_INTERRUPTED_RESUME)
        page_definition(page, SAY(page, "Se parado", "If stopped"),
                        centre->loses_interrupted
                            ? SAY(page, "o cliente é perdido", "the customer is lost")
                            : SAY(page, "o serviço recomeça", "the service starts again"));
}

void word_centre(Page *page, const Results *results, const Centre *centre) {
    Language language = page->language;
    define_duration(page, results, centre, ALGSIM_PROPERTY_SERVICE,
                    TR(language, "Serviço", "Service"));
    const Value *servers = centre->property[ALGSIM_PROPERTY_SERVERS];
    page_definition(page, TR(language, "Servidores", "Servers"),
                    centre->use == ALGSIM_USE_ACTORS ? TR(language, "cada ator, com a sua fila",
                                                          "each actor, with its own queue")
                    : centre->teams.count            ? word_teams(page, results->model, centre)
                    : isinf(centre->servers)         ? TR(language, "infinitos", "infinite")
                    : servers                        ? word_value(page, NULL, servers)
                                                     : "1");
    if (isfinite(centre->servers))
        page_definition(page, TR(language, "Fila", "Queue"),
                        JOIN(page, "%s, %s", word_discipline(page, results, centre),
                             word_capacity(page, centre)));
    else if (isfinite(centre->capacity))
        page_definition(page, TR(language, "Capacidade", "Capacity"), word_capacity(page, centre));
    define_duration(page, results, centre, ALGSIM_PROPERTY_PATIENCE,
                    TR(language, "Paciência", "Patience"));
    define_duration(page, results, centre, ALGSIM_PROPERTY_UPTIME,
                    centre->wears ? TR(language, "Vida útil", "Busy life")
                                  : TR(language, "Até falhar", "Uptime"));
    define_duration(page, results, centre, ALGSIM_PROPERTY_REPAIR,
                    TR(language, "Reparo", "Repair"));
    word_operations(page, results, centre);
    double load =
        results->centres ? results->centres[centre - results->model->centres.items].load : NAN;
    if (!isnan(load) && isfinite(centre->servers) && !results->is_difference)
        page_definition(page, TR(language, "Carga", "Load"), word_load(page, load));
    const Value *target = centre->property[ALGSIM_PROPERTY_WAIT_TARGET];
    if (target)
        page_definition(page, TR(language, "Meta", "Target"),
                        SAY(page, "esperar no máximo %s", "to wait at most %s",
                            word_time(page, results, target->number)));
}
