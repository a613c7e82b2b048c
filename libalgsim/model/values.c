/* The calls that make values and give them to properties, checking each against its property. */
#include "model/complaint.h"
#include "model/draft.h"

#include <math.h>

#define AS_EACH_USE(id, word, english, owners, each_use, range) each_use,
static const bool evaluated_at_each_use[] = {ALGSIM_PROPERTIES(AS_EACH_USE)};

/* A schedule keeps the lengths as written, because only its property can tell whether it is valid.
 */
typedef struct DraftValue {
    Value value;
    size_t written_lengths;
} DraftValue;

static Value *new_value(AlgSim *sim, ValueKind kind, int line) {
    Value *value = &NEW(&draft_model(sim)->arena, DraftValue)->value;
    value->kind = kind;
    value->line = line;
    return value;
}

const AlgSimValue *algsim_number(AlgSim *sim, double number, int line) {
    Value *value = new_value(sim, VALUE_NUMBER, line);
    value->number = number + 0.0; /* no -0 */
    return value;
}

const AlgSimValue *algsim_distribution(AlgSim *sim, AlgSimDistribution kind,
                                       const double *arguments, int count, int line) {
    size_t size = (size_t)count;
    ENFORCE(sim, line, rule_distribution, kind, arguments, size);
    if (kind == ALGSIM_DISTRIBUTION_CONSTANT) return algsim_number(sim, arguments[0], line);
    Value *value = new_value(sim, VALUE_DISTRIBUTION, line);
    value->distribution = (Distribution){
        kind, arena_copy(&sim->describing->arena, arguments, size, size, sizeof(double)), size,
        NULL};
    return value;
}

Value *draft_trace(AlgSim *sim, const DataColumn *data, int line) {
    Value *value = new_value(sim, VALUE_DISTRIBUTION, line);
    value->distribution = (Distribution){.kind = ALGSIM_DISTRIBUTION_TRACE, .data = data};
    return value;
}

const AlgSimValue *algsim_data(AlgSim *sim, AlgSimDistribution kind, const char *file,
                               const char *column, int line) {
    Value *value = draft_trace(sim, data_column(sim, file, column, line), line);
    value->distribution.kind = kind;
    if (value_is_trace(value)) ARENA_PUSH(&sim->describing->arena, sim->describing->traces, value);
    return value;
}

void algsim_take_rows_on_arrival(AlgSim *sim, const AlgSimValue *service, int site) {
    draft_model(sim);
    ((Value *)service)->row_site = site + 1;
}

const AlgSimValue *algsim_function(AlgSim *sim, AlgSimFunction function, int line) {
    Value *value = new_value(sim, VALUE_FUNCTION, line);
    value->function = function;
    sim->describing->calls_program = true;
    return value;
}

const AlgSimValue *algsim_schedule(AlgSim *sim, const double *lengths, int length_count,
                                   const double *levels, int level_count, int line) {
    Value *value = new_value(sim, VALUE_SCHEDULE, line);
    Arena *arena = &sim->describing->arena;
    size_t written = (size_t)length_count, count = (size_t)level_count;
    double *every_length = arena_copy(arena, lengths, written, written + count, sizeof(double));
    if (written == 1)
        for (size_t i = 1; i < count; i++) every_length[i] = lengths[0];
    value->schedule =
        (Schedule){every_length, arena_copy(arena, levels, count, count, sizeof(double)), count};
    ((DraftValue *)value)->written_lengths = written;
    if (!sim->describing->first_schedule) sim->describing->first_schedule = &value->schedule;
    return value;
}

void algsim_scale_levels(double *levels, int count, double factor) {
    for (int i = 0; i < count; i++) {
        double level = levels[i] * factor, whole = round(level);
        levels[i] = fabs(level - whole) <= 1e-14 * fabs(whole) ? whole : level;
    }
}

static const Expression *keep_node(AlgSim *sim, Expression node) {
    return arena_copy(&draft_model(sim)->arena, &node, 1, 1, sizeof node);
}

static const Expression *tree_of(AlgSim *sim, const Value *value) {
    if (!value) return NULL;
    if (value->kind == VALUE_EXPRESSION) return value->tree;
    if (value->kind == VALUE_NUMBER) return keep_node(sim, expression_of_number(value->number));
    if (value->kind != VALUE_DISTRIBUTION || !distribution_is_independent(&value->distribution))
        FAIL(sim, value->line, "este valor não pode ser parte de uma expressão",
             "this value cannot be part of an expression");
    return keep_node(sim, expression_of_distribution(&value->distribution));
}

static const Value *expression_value(AlgSim *sim, const Expression *tree, int line) {
    Value *value = new_value(sim, VALUE_EXPRESSION, line);
    value->tree = tree;
    const double moments[] = {tree->mean, tree->mean_square};
    value->distribution =
        (Distribution){ALGSIM_DISTRIBUTION_COUNT,
                       arena_copy(&sim->describing->arena, moments, 2, 2, sizeof(double)), 2, NULL};
    return value;
}

const AlgSimValue *algsim_operation(AlgSim *sim, AlgSimOperator op, const AlgSimValue *first,
                                    const AlgSimValue *second, const AlgSimValue *third, int line) {
    const Expression *operands[] = {tree_of(sim, first), tree_of(sim, second), tree_of(sim, third)};
    int wanted = op == ALGSIM_OPERATOR_CHOOSE ? 3 : op >= ALGSIM_OPERATOR_ADD ? 2 : 1;
    for (int i = 0; i < MOST_OPERANDS; i++)
        if ((operands[i] != NULL) != (i < wanted))
            FAIL(sim, line, "este operador tem %d operandos", "this operator takes %d operands",
                 wanted);
    return expression_value(sim, keep_node(sim, expression_of_operation(op, operands)), line);
}

static bool is_duration(AlgSimProperty property) {
    return property != ALGSIM_PROPERTY_COUNT && evaluated_at_each_use[property] &&
           property != ALGSIM_PROPERTY_BATCH && property != ALGSIM_PROPERTY_WIDTH &&
           property != ALGSIM_PROPERTY_PRIORITY;
}

/* Samples are drawn ahead, where an error could be neither placed nor timed. */
static bool can_draw_ahead(const Expression *tree, AlgSimProperty property) {
    return !tree->may_fail && (!is_duration(property) || (tree->low >= 0 && tree->magnitude > 0));
}

const AlgSimValue *algsim_expression(AlgSim *sim, AlgSimProperty property, const AlgSimValue *tree,
                                     AlgSimFunction function, int line) {
    const Expression *root = tree_of(sim, tree);
    if (can_draw_ahead(root, property)) return tree;
    Value *value = (Value *)algsim_function(sim, function, line);
    value->tree = root;
    return value;
}

void model_refuse_instants(AlgSim *sim, const DataColumn *data, const char *duration, int line) {
    if (data->kind == DATA_TIMESTAMPS || data->is_of_day || data->is_from_time_zero)
        FAIL(sim, line,
             "%s: a coluna '%s' tem datas ou horários, e %s é uma duração; para as chegadas, use "
             "'instantes traco(...)', e para uma duração, traco(fim) - traco(inicio), ou "
             "traco(fim) - relogio()",
             "%s: column '%s' holds dates or clock times, and %s is a duration; for arrivals, use "
             "'instantes traco(...)', and for a duration, traco(end) - traco(start), or "
             "traco(end) - relogio()",
             data->file, data->name, duration);
}

static void check_data(AlgSim *sim, AlgSimProperty property, const Value *value) {
    const DataColumn *data = value->distribution.data;
    if (is_duration(property)) {
        model_refuse_instants(sim, data, spelt(sim->language, property_words[property]),
                              value->line);
        ((Value *)value)->is_duration = true;
    }
    if (data->lowest < 0 && property_ranges[property] != RANGE_FINITE)
        FAIL(sim, value->line, "%s, linha %zu, coluna '%s': %s não pode ter valor negativo (%.10g)",
             "%s, row %zu, column '%s': %s cannot be negative (%.10g)", data->file,
             data->lowest_row, data->name, spelt(sim->language, property_words[property]),
             data->lowest);
}

static bool is_followed(AlgSimProperty property, const Value *value) {
    return value->kind == VALUE_FUNCTION &&
           (property == ALGSIM_PROPERTY_RATE || property == ALGSIM_PROPERTY_SERVERS);
}

static void check_value(AlgSim *sim, AlgSimProperty property, const Value *value) {
    const Distribution *distribution = &value->distribution;
    const Schedule *schedule = &value->schedule;
    if (value->kind == VALUE_NUMBER)
        ENFORCE(sim, value->line, rule_property, property, value->number);
    else if (value->kind == VALUE_SCHEDULE)
        ENFORCE(sim, value->line, rule_schedule, property, schedule->lengths,
                ((const DraftValue *)value)->written_lengths, schedule->levels, schedule->count);
    else if (!evaluated_at_each_use[property] && !is_followed(property, value))
        FAIL(sim, value->line, "%s precisa de um número", "%s needs a number",
             spelt(sim->language, property_words[property]));
    else if (value->kind == VALUE_EXPRESSION && !can_draw_ahead(value->tree, property))
        FAIL(sim, value->line, "esta expressão pode dar um valor inválido para %s",
             "this expression may give a value that is invalid for %s",
             spelt(sim->language, property_words[property]));
    else if (distribution->data)
        check_data(sim, property, value);
    else if (value->kind == VALUE_DISTRIBUTION)
        ENFORCE(sim, value->line, rule_distribution_for, property, distribution->kind,
                distribution->arguments, distribution->count);
}

static void note_duration(Model *model, double mean, int line) {
    if (!(mean > 0 && mean < INFINITY)) return;
    model->longest_mean = fmax(model->longest_mean, mean);
    if (model->shortest_mean > 0 && model->shortest_mean <= mean) return;
    model->shortest_mean = mean;
    model->shortest_line = line;
}

/* The clock's tick is chosen from these. */
static void note_time_scale(Model *model, AlgSimProperty property, const Value *value) {
    bool is_rate = property == ALGSIM_PROPERTY_RATE;
    if (value->kind == VALUE_SCHEDULE) {
        for (size_t i = 0; i < value->schedule.count; i++) {
            note_duration(model, value->schedule.lengths[i], value->line);
            if (is_rate) note_duration(model, 1 / value->schedule.levels[i], value->line);
        }
    } else if (is_rate) {
        note_duration(model, 1 / value->number, value->line);
    } else if (property == ALGSIM_PROPERTY_QUANTUM || property == ALGSIM_PROPERTY_SWITCH ||
               property == ALGSIM_PROPERTY_BATCH_WAIT || is_duration(property)) {
        note_duration(model,
                      value->kind == VALUE_EXPRESSION ? value->tree->magnitude : value_mean(value),
                      value->line);
    }
}

static Members admit_value(AlgSim *sim, AlgSimName owner, int64_t member, AlgSimProperty property,
                           const Value *value) {
    /* A team may have nobody, so that a study can do without it. */
    bool is_empty_team = property == ALGSIM_PROPERTY_SERVERS && value->kind == VALUE_NUMBER &&
                         value->number == 0 &&
                         draft_model(sim)->declarations.items[owner].kind == DECLARED_TEAM;
    if (!is_empty_team) check_value(sim, property, value);
    note_time_scale(draft_model(sim), property, value);
    return draft_members(sim, owner, member, value->line);
}

static double never(AlgSim *sim) {
    (void)sim;
    return INFINITY;
}

bool property_ends_at_infinity(AlgSimProperty property) {
    return property == ALGSIM_PROPERTY_INTERVAL || property == ALGSIM_PROPERTY_PAUSE ||
           property == ALGSIM_PROPERTY_REPAIR;
}

void algsim_set(AlgSim *sim, AlgSimName owner, int64_t member, AlgSimProperty property,
                const AlgSimValue *value) {
    Members members = admit_value(sim, owner, member, property, value);
    /* Only the event engine, calling a function, knows of what never comes. */
    if (property_ends_at_infinity(property) && value->kind == VALUE_NUMBER &&
        value->number == INFINITY) {
        value = algsim_function(sim, never, value->line);
        ((Value *)value)->number = INFINITY;
    }
    Model *model = sim->describing;
    DeclarationKind kind = model->declarations.items[owner].kind;
    Centre *centres = kind == DECLARED_TEAM ? model->teams.items : model->centres.items;
    for (size_t i = members.first; i < members.end; i++)
        (kind == DECLARED_SOURCE ? model->sources.items[i].property
                                 : centres[i].property)[property] = value;
}

static void set_class_value(AlgSim *sim, AlgSimName centre, int64_t member, AlgSimName class_id,
                            ClassValue given) {
    Members members = admit_value(sim, centre, member, given.property, given.value);
    Model *model = sim->describing;
    Members classes =
        class_id == ALGSIM_NO_NAME ? (Members){NO_CLASS, 0} : draft_classes(sim, class_id);
    for (size_t i = members.first; i < members.end; i++)
        for (given.class_id = classes.first; given.class_id != classes.end; given.class_id++)
            ARENA_PUSH(&model->arena, model->centres.items[i].class_values, given);
}

void algsim_set_for(AlgSim *sim, AlgSimName centre, int64_t member, AlgSimProperty property,
                    AlgSimName class_id, const AlgSimValue *value) {
    set_class_value(sim, centre, member, class_id,
                    (ClassValue){.property = property, .value = value});
}

void algsim_set_with(AlgSim *sim, AlgSimName centre, int64_t member, AlgSimName class_id,
                     AlgSimName team, int64_t team_member, const AlgSimValue *value) {
    Members teams = draft_members(sim, team, team_member, value->line);
    for (size_t i = teams.first; i < teams.end; i++)
        set_class_value(sim, centre, member, class_id,
                        (ClassValue){ALGSIM_PROPERTY_SERVICE, NO_CLASS, value, i + 1});
}
