/* --scenarios: a table with a column per name in, one axis of the plan out. */
#include "data/cell.h"
#include "data/table.h"
#include "program/plan.h"

#include <math.h>
#include <stdlib.h>

typedef struct Loading {
    Plan *plan;
    TableQuery query;
    Table table;
    double *numbers;    /* of the column at hand */
    const char **words; /* its cells that hold a word among numbers */
} Loading;

static void list_names(Loading *loading, const AlgSimProgram *program) {
    size_t count = 0;
    const char **names = NEW_ARRAY(&loading->plan->arena, const char *,
                                   (size_t)program->parameter_count + ALGSIM_SETTING_COUNT);
    for (int64_t i = 0; i < program->parameter_count; i++)
        names[count++] = program->parameters[i].name;
    for (AlgSimSetting setting = 0; setting < ALGSIM_SETTING_COUNT; setting++) {
        bool hidden = !plan_may_set(program, setting);
        for (size_t i = 0; i < count; i++) hidden |= strcmp(names[i], setting_words[setting]) == 0;
        if (!hidden) names[count++] = setting_words[setting];
    }
    loading->query.names = names;
    loading->query.name_count = count;
}

/* Words that may stand among numbers, which table_numbers must not see. */
static bool is_special_word(const char *cell) {
    return !cell_marks(cell) &&
           (input_is_word(cell, "infinito") || input_is_word(cell, "automatico") ||
            input_is_word(cell, "random"));
}

static void read_numbers(AlgSim *sim, Loading *loading, size_t column) {
    Table *table = &loading->table;
    for (size_t row = 0; row < table->rows.count; row++) {
        const char *cell = table_cell(table, row, column);
        if (!is_special_word(cell)) continue;
        /* The text's own terminator makes the cell empty. */
        loading->words[row] = cell;
        table->columns.items[column].cells.items[row] += strlen(cell);
    }
    table_numbers(sim, table, column, loading->numbers);
}

/* The shortest text that reads back as the same number. */
static const char *spell(char text[static 32], double number) {
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, 32, "%.*g", digits, number);
        if (strtod(text, NULL) == number) break;
    }
    return text;
}

static void add_column(AlgSim *sim, Loading *loading, size_t column) {
    Table *table = &loading->table;
    const TableColumn *head = &table->columns.items[column];
    const char *name =
        head->name == TABLE_UNNAMED ? head->heading : loading->query.names[head->name];
    if (!*name)
        FAIL(sim, 0, "%s: a coluna %zu tem valores, mas não tem nome",
             "%s: column %zu has values but no name", table->file, head->position);
    Input *input = plan_open_input(sim, loading->plan, name, column > 0);
    bool numeric = input->type <= ALGSIM_TYPE_REAL;
    memset(loading->words, 0, table->rows.count * sizeof *loading->words);
    if (numeric) read_numbers(sim, loading, column);

    for (size_t row = 0; row < table->rows.count; row++) {
        char number[32];
        const char *text =
            loading->words[row] ? loading->words[row] : table_cell(table, row, column);
        /* Plain digits stay as they are, since a double cannot hold every integer. */
        if (numeric && !isnan(loading->numbers[row]) && text[strspn(text, "-0123456789")])
            text = spell(number, loading->numbers[row]);
        Complaint why = {.language = sim->language};
        if (!plan_add_value(&why, loading->plan, input, *text ? text : NULL))
            table_fail(sim, table, row, column, "%s", why.text);
    }
}

static void load(AlgSim *sim, void *argument) {
    Loading *loading = argument;
    table_read(sim, &loading->query, &loading->table);
    size_t rows = loading->table.rows.count;
    if (!rows)
        FAIL(sim, 0, "'%s' não tem nenhum cenário abaixo do cabeçalho",
             "'%s' has no scenario below its header", loading->query.file);
    loading->numbers = memory_zeroed(rows, sizeof *loading->numbers);
    loading->words = memory_zeroed(rows, sizeof *loading->words);
    for (size_t column = 0; column < loading->table.columns.count; column++)
        add_column(sim, loading, column);
}

void plan_add_file(AlgSim *sim, Plan *plan, const char *path) {
    Loading loading = {.plan = plan, .query = {.file = path, .most_rows = ALGSIM_MAX_SCENARIOS}};
    list_names(&loading, sim->program);
    bool loaded = context_try(sim, load, &loading);
    table_free(&loading.table);
    free(loading.numbers);
    free(loading.words);
    if (!loaded) context_rethrow(sim);
}
