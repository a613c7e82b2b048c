/* The arrays that a program gets from outside: the columns of files, and arrays of parameters. */
#include "base/memory_file.h"
#include "data/column.h"
#include "engine/engine.h"
#include "model/rules.h"
#include "program/session.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static int64_t length_of(const AlgSimArray *array) { return *(const int64_t *)array; }
static AlgSimWord *elements_of(AlgSimArray *array) { return (AlgSimWord *)array + 1; }

/* Only a described model knows its time 0. */
static const DataColumn *from_time_zero(AlgSim *sim, const DataColumn *data, int line) {
    if (data->kind != DATA_TIMESTAMPS && !data->may_be_clock) return data;
    if (sim->engine) return model_from_time_zero(sim, engine_model(sim->engine), data, line);
    Scenario *scenario = sim->scenario;
    if (sim == &scenario->sim && !scenario->next)
        ARENA_PUSH(&scenario->arena, scenario->read_from_midnight, data);
    return data;
}

void lists_check_time_zero(Scenario *scenario, const Model *model, int line) {
    AlgSim *sim = &scenario->sim;
    LIST_EACH (each, scenario->read_from_midnight) {
        const DataColumn *data = *each;
        if (model_from_time_zero(sim, model, data, line)->values[0] == data->values[0]) continue;
        output_note(&scenario->session->output, scenario->index,
                    memory_printf(
                        TR(sim->language,
                           "aviso: %s: fora da simulação, coluna conta '%s' desde a meia-noite, e "
                           "relogio() conta desde o instante 0; para compará-los, use traco\n",
                           "warning: %s: outside the simulation, coluna counts '%s' from midnight, "
                           "and relogio() counts from time 0; to compare them, use traco\n"),
                        data->file, data->name));
    }
    scenario->read_from_midnight.count = 0;
}

AlgSimArray *algsim_column(AlgSim *sim, const char *file, const char *column, bool integers,
                           int64_t length, int line) {
    const DataColumn *data = from_time_zero(sim, data_column(sim, file, column, line), line);
    int64_t count = (int64_t)data->count;
    if (length != ALGSIM_WHOLE && length != count)
        FAIL(sim, line, "%s: a coluna '%s' tem %" PRId64 " valores, mas o vetor tem %" PRId64,
             "%s: column '%s' has %" PRId64 " values, but the array has %" PRId64, file, column,
             count, length);
    AlgSimArray *array = algsim_array_new(sim, ALGSIM_ELEMENT_WORD, &count, 1, line);
    for (size_t i = 0; i < data->count; i++) {
        double value = data->values[i];
        if (integers && (value != trunc(value) || fabs(value) > 0x1p53))
            FAIL(sim, line, "%s: o vetor é de inteiros, mas o valor %zu da coluna '%s' é %.10g",
                 "%s: the array is of integers, but value %zu of column '%s' is %.10g", file, i + 1,
                 column, value);
        elements_of(array)[i] =
            integers ? (AlgSimWord){.integer = (int64_t)value} : (AlgSimWord){.real = value};
    }
    return array;
}

AlgSimText algsim_numbered_column(AlgSim *sim, int64_t number, int line) {
    ENFORCE(sim, line, rule_column_number, (double)number);
    char name[32];
    snprintf(name, sizeof name, "#%" PRId64, number);
    return algsim_text_from(sim, name);
}

static AlgSimArray *given_array(AlgSim *sim, const Input *input, const char *text, int64_t length,
                                int line) {
    int64_t count;
    ENFORCE(sim, line, input_read_array, input, text, NULL, &count);
    if (length != ALGSIM_WHOLE && length != count)
        FAIL(sim, line, "%s tem %" PRId64 " valores, mas recebeu %" PRId64 ": %s",
             "%s has %" PRId64 " values, but was given %" PRId64 ": %s", input->name, length, count,
             text);
    AlgSimArray *array = algsim_array_new(sim, ALGSIM_ELEMENT_WORD, &count, 1, line);
    ENFORCE(sim, line, input_read_array, input, text, elements_of(array), &count);
    return array;
}

/* For reports, which have no room for a long array. */
static ReportValue as_text(Arena *arena, const Input *input, AlgSimArray *array) {
    enum { MOST_SHOWN = 200 };
    MemoryFile text;
    FILE *stream = memory_file_open(&text);
    for (int64_t i = 0; i < length_of(array) && i < MOST_SHOWN; i++) {
        if (i) fputc(',', stream);
        if (input->element_type == ALGSIM_TYPE_REAL)
            fprintf(stream, "%.10g", elements_of(array)[i].real);
        else
            fprintf(stream, "%" PRId64, elements_of(array)[i].integer);
    }
    if (length_of(array) > MOST_SHOWN) fputs(",...", stream);
    char *kept = arena_printf(arena, "%s", memory_file_close(&text));
    free(text.bytes);
    return (ReportValue){true, ALGSIM_TYPE_TEXT, {.pointer = kept}};
}

/* Another parameter that was given may well be the new length. */
static void doubt_extra_values(Scenario *scenario, const Input *whole, int64_t written,
                               int64_t given) {
    const Plan *plan = &scenario->session->plan;
    if (given <= written || scenario->records) return;
    for (size_t i = 0; i < plan->inputs.count; i++) {
        const ReportValue *other = &scenario->given[i];
        if (other->known && plan->inputs.items[i].setting < 0 &&
            ((other->type == ALGSIM_TYPE_INTEGER && other->word.integer > written) ||
             (other->type == ALGSIM_TYPE_REAL && other->word.real == (double)given)))
            return;
    }
    output_note(&scenario->session->output, scenario->index,
                memory_printf(TR(scenario->sim.language,
                                 "aviso: %s recebeu %" PRId64
                                 " valores, mas o programa foi escrito para %" PRId64
                                 " e não usa tamanho(%s); os demais podem ficar sem uso\n",
                                 "warning: %s was given %" PRId64
                                 " values, but the program was written for %" PRId64
                                 " and does not use tamanho(%s); the rest may go unused\n"),
                              whole->name, given, written, whole->name));
}

AlgSimArray *algsim_parameter_array(AlgSim *sim, int index, AlgSimArray *fallback, int64_t length,
                                    bool is_used_whole, int line) {
    Scenario *scenario = sim->scenario;
    const Plan *plan = &scenario->session->plan;
    const Input *whole = &plan->inputs.items[index];
    AlgSimArray *array = fallback;
    if (scenario->given[index].known) {
        array = given_array(sim, whole, scenario->given[index].word.pointer, length, line);
        if (!is_used_whole && sim == &scenario->sim && !sim->muted && !scenario->next)
            doubt_extra_values(scenario, whole, length_of(fallback), length_of(array));
        algsim_array_release(fallback);
    }
    for (size_t i = 0; i < plan->inputs.count; i++) {
        const Input *input = &plan->inputs.items[i];
        if (!input->element || input->array != (size_t)index) continue;
        if (input->element > length_of(array))
            FAIL(sim, line, "%s não existe: %s vai de 1 a %" PRId64,
                 "there is no %s: %s runs from 1 to %" PRId64, input->name, whole->name,
                 length_of(array));
        AlgSimWord *element = &elements_of(array)[input->element - 1];
        if (scenario->given[i].known) *element = scenario->given[i].word;
        if (sim == &scenario->sim) scenario->values[i] = (ReportValue){true, input->type, *element};
    }
    if (sim == &scenario->sim) scenario->values[index] = as_text(&scenario->arena, whole, array);
    return array;
}
