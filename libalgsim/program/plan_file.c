/* --scenarios: a table with a column per name in, one axis of the plan out. */
#include "data/cell.h"
#include "data/summaries.h"
#include "program/plan.h"

#include <math.h>
#include <stdlib.h>

typedef struct ScenarioLoader {
    Plan *plan;
    TableQuery query;
    DataTable table;
    double *numbers; /* of the column at hand */
    size_t *cells;   /* its own, while the words among them are hidden */
    size_t rows;     /* of scenarios, above any statistics */
} ScenarioLoader;

/* Arrays have no length yet. One of their first elements is enough to find the header by. */
static void list_names(const AlgSim *sim, ScenarioLoader *loading) {
    const AlgSimProgram *program = sim->program;
    enum { ELEMENTS = 100 };
    size_t count = 0;
    const char **names =
        NEW_ARRAY(&loading->plan->arena, const char *,
                  (size_t)program->parameter_count *(1 + ELEMENTS) + ALGSIM_SETTING_COUNT);
    for (int64_t i = 0; i < program->parameter_count; i++)
        names[count++] = program->parameters[i].name;
    for (AlgSimSetting setting = 0; setting < ALGSIM_SETTING_COUNT; setting++) {
        bool hidden = !plan_may_set(program, setting);
        for (size_t i = 0; i < count; i++)
            hidden |= strcmp(names[i], spelt(sim->language, setting_words[setting])) == 0;
        if (!hidden) names[count++] = spelt(sim->language, setting_words[setting]);
    }
    loading->query.listed_count = count;
    for (int64_t i = 0; i < program->parameter_count; i++)
        for (int n = 1; n <= ELEMENTS && loading->plan->inputs.items[i].is_array; n++)
            names[count++] = arena_printf(&loading->plan->arena, "%s[%d]", names[i], n);
    loading->query.names = names;
    loading->query.name_count = count;
}

/* Words that may stand among numbers, which table_numbers must not see. */
static bool is_special_word(const char *cell) {
    static const char *const words[] = {"infinito", "automatico", "random"};
    for (size_t i = 0; i < COUNT_OF(words) && !cell_marks(cell); i++)
        if (input_is_word(cell, words[i]) || input_is_word(cell, spelt(ENGLISH_WORDS, words[i])))
            return true;
    return false;
}

static void read_numbers(AlgSim *sim, ScenarioLoader *loading, size_t column) {
    DataTable *table = &loading->table;
    size_t *cells = table->columns.items[column].cells.items,
           size = table->rows.count * sizeof *cells;
    memcpy(loading->cells, cells, size);
    for (size_t row = 0; row < table->rows.count; row++)
        if (is_special_word(table_cell(table, row, column))) cells[row] = 0;
    table_numbers(sim, table, column, loading->numbers);
    memcpy(cells, loading->cells, size);
}

/* The shortest text that reads back as the same number. */
static const char *spell(char text[static 32], double number) {
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, 32, "%.*g", digits, number);
        if (strtod(text, NULL) == number) break;
    }
    return text;
}

static bool is_numeric(const AlgSim *sim, const ScenarioLoader *loading, size_t column) {
    size_t name = loading->table.columns.items[column].name;
    if (name == NAME_NONE) return false;
    if (name < (size_t)sim->program->parameter_count)
        return (AlgSimType)sim->program->parameters[name].type <= ALGSIM_TYPE_REAL;
    return strcmp(loading->query.names[name],
                  spelt(sim->language, setting_words[ALGSIM_SETTING_UNIT])) != 0;
}

/* The row's only cell, where that is text and the others might have held values; else NULL. */
static const char *lone_text(const DataTable *table, size_t row, size_t *column) {
    size_t filled = 0;
    for (size_t i = 0; i < table->columns.count; i++)
        if (*table_cell(table, row, i)) filled++, *column = i;
    if (filled != 1 || table->columns.count == 1) return NULL;
    const char *cell = table_cell(table, row, *column);
    return cell_marks(cell) || is_special_word(cell) ? NULL : cell;
}

/* "Obs.: ...", "Fonte: ..." or "* ...". */
static bool opens_note(const char *text) {
    static const char *const words[] = {"obs",  "observacao", "observacoes", "nota",   "notas",
                                        "note", "notes",      "fonte",       "source", "nb"};
    if (*text == '*') return true;
    CellWord word = cell_word(&text);
    text += strspn(text, ". 0123456789");
    for (size_t i = 0; i < COUNT_OF(words); i++)
        if (!strcmp(word.text, words[i])) return *text == ':' || *text == '-';
    return false;
}

/* By an empty row, where the first two have none between them. */
static bool is_set_apart(const DataTable *table, size_t row) {
    const size_t *numbers = table->rows.items;
    return numbers[row] > numbers[row - 1] + 1 && numbers[1] == numbers[0] + 1;
}

/* The notes at the foot start with one that says so, or with words that are set apart and are
 * no parameter's value. */
static void drop_notes(DataTable *table) {
    size_t column;
    for (size_t row = table->rows.count; row-- > 1 && lone_text(table, row, &column);)
        if (opens_note(table_cell(table, row, column)) ||
            (is_set_apart(table, row) && table->columns.items[column].name == NAME_NONE &&
             strchr(table_cell(table, row, column), ' ')))
            table->rows.count = row;
    while (table->labelled.count &&
           table->labelled.items[table->labelled.count - 1].row >= table->rows.count)
        table->labelled.count--;
}

/* Scenarios are often called "Mínimo" or "Média", so only a plain total goes by its label alone,
 * and not where that is the value of a text parameter. Other rows at the foot must match in every
 * column of numbers. */
static size_t count_scenarios(AlgSim *sim, ScenarioLoader *loading) {
    DataTable *table = &loading->table;
    size_t rows = table->rows.count, first_summary = 0;
    bool has_numbers = false;
    for (size_t column = 0; column < table->columns.count && table->labelled.count; column++) {
        if (!is_numeric(sim, loading, column)) continue;
        read_numbers(sim, loading, column);
        Summaries found = summaries_find(table, column, loading->numbers, false);
        for (size_t i = first_summary; i < table->labelled.count; i++)
            if (!found.is_summary[i]) first_summary = i + 1;
        free(found.is_summary);
        has_numbers = true;
    }
    for (size_t i = table->labelled.count; i-- && table->labelled.items[i].row == rows - 1;
         rows--) {
        Label label = table->labelled.items[i].label;
        bool is_value = false;
        for (size_t column = 0; column < table->columns.count; column++)
            is_value |= table->columns.items[column].position == label.position &&
                        table->columns.items[column].name != NAME_NONE &&
                        !is_numeric(sim, loading, column);
        if (is_value && label.is_later && label.statistic != STATISTIC_TOTAL) break;
        bool is_total = label.statistic == STATISTIC_TOTAL && label.is_plain && !is_value;
        if (!is_total && !(has_numbers && i >= first_summary && rows > 2)) break;
    }
    return rows;
}

/* A column of numbers under an unknown name is a misspelt parameter, and no label. */
static bool holds_labels(const ScenarioLoader *loading, size_t column) {
    if (loading->table.columns.items[column].name != NAME_NONE) return false;
    for (size_t row = 0; row < loading->rows; row++) {
        const char *cell = table_cell(&loading->table, row, column);
        Complaint unused = {0};
        ReportValue value;
        Input logical = {"", .setting = NO_SETTING, .type = ALGSIM_TYPE_LOGICAL};
        if (*cell && !cell_marks(cell) && !is_special_word(cell) &&
            !input_read(&unused, &logical, cell, &value))
            return true;
    }
    return false;
}

Input *plan_open_label(Plan *plan, const char *name) {
    Input label = {arena_printf(&plan->arena, "%s", name), .setting = NO_SETTING,
                   .type = ALGSIM_TYPE_TEXT, .axis = plan->axis_count, .is_label = true};
    ARENA_PUSH(&plan->arena, plan->inputs, label);
    return &plan->inputs.items[plan->inputs.count - 1];
}

/* NULL for a column that has nothing but the label of a total. */
static Input *open_column(AlgSim *sim, ScenarioLoader *loading, size_t column) {
    const DataTable *table = &loading->table;
    const TableColumn *head = &table->columns.items[column];
    if (head->name != NAME_NONE)
        return plan_open_input(sim, loading->plan, loading->query.names[head->name], true);
    if (holds_labels(loading, column)) {
        LIST_EACH (input, loading->plan->inputs)
            if (input->is_label)
                FAIL(sim, 0,
                     "%s: nem '%s' nem '%s' é um parâmetro, e só uma coluna pode dar nome aos "
                     "cenários; corrija o título de uma delas, ou apague-a",
                     "%s: neither '%s' nor '%s' is a parameter, and only one column may name the "
                     "scenarios; correct the heading of one, or delete it",
                     table->file, input->name, head->heading);
        return plan_open_label(loading->plan, *head->heading ? head->heading : "rotulo");
    }
    if (*head->heading) return plan_open_input(sim, loading->plan, head->heading, true);
    for (size_t row = 0; row < loading->rows; row++)
        if (*table_cell(table, row, column))
            FAIL(sim, 0, "%s: a coluna %zu tem valores, mas não tem nome",
                 "%s: column %zu has values but no name", table->file, head->position);
    return NULL;
}

static void add_column(AlgSim *sim, ScenarioLoader *loading, size_t column) {
    DataTable *table = &loading->table;
    Input *input = open_column(sim, loading, column);
    if (!input) return;
    bool numeric = input->type <= ALGSIM_TYPE_REAL;
    if (numeric) read_numbers(sim, loading, column);

    for (size_t row = 0; row < loading->rows; row++) {
        char number[32];
        const char *text = table_cell(table, row, column);
        if (numeric && *text && isnan(loading->numbers[row]) && !is_special_word(text))
            table_refuse_number(sim, table, row, column);
        /* Plain digits stay as they are, since a double cannot hold every integer. */
        if (numeric && !isnan(loading->numbers[row]) && text[strspn(text, "-0123456789")])
            text = spell(number, loading->numbers[row]);
        Complaint why = {.language = sim->language};
        if (!plan_add_value(&why, loading->plan, input, *text ? text : NULL))
            table_fail(sim, table, row, column, "%s", why.text);
    }
}

/* A last row of nothing but a label may be a note, or a scenario that keeps every default. */
static void refuse_last_label(AlgSim *sim, const ScenarioLoader *loading) {
    const DataTable *table = &loading->table;
    size_t row = loading->rows - 1, column;
    const char *text = row ? lone_text(table, row, &column) : NULL;
    if (text && holds_labels(loading, column))
        table_fail(sim, table, row, column,
                   TR(sim->language,
                      "a última linha só tem '%s'; se é uma nota, comece-a com #; se é um cenário, "
                      "dê-lhe algum valor",
                      "the last row has only '%s'; if it is a note, start it with #; if it is a "
                      "scenario, give it some value"),
                   cell_excerpt(text).text);
}

static void load(AlgSim *sim, void *argument) {
    ScenarioLoader *loading = argument;
    table_read(sim, &loading->query, &loading->table);
    loading->numbers = memory_zeroed(loading->table.rows.count, sizeof *loading->numbers);
    loading->cells = memory_zeroed(loading->table.rows.count, sizeof *loading->cells);
    drop_notes(&loading->table);
    loading->rows = count_scenarios(sim, loading);
    if (!loading->rows)
        FAIL(sim, 0, "'%s' não tem nenhum cenário abaixo do cabeçalho",
             "'%s' has no scenario below its header", loading->query.file);
    refuse_last_label(sim, loading);
    loading->plan->axis_count++;
    for (size_t column = 0; column < loading->table.columns.count; column++)
        add_column(sim, loading, column);
}

void plan_add_file(AlgSim *sim, Plan *plan, const char *path) {
    ScenarioLoader loading = {.plan = plan,
                              .query = {.file = path, .most_rows = ALGSIM_MAX_SCENARIOS}};
    list_names(sim, &loading);
    bool loaded = context_try(sim, load, &loading);
    table_free(&loading.table);
    free(loading.numbers);
    free(loading.cells);
    if (!loaded) context_rethrow(sim);
}
