/* The arrays that a program gets from outside: the columns of files. */
#include "data/column.h"
#include "model/rules.h"
#include "program/session.h"

#include <inttypes.h>
#include <math.h>

static AlgSimWord *elements_of(AlgSimArray *array) { return (AlgSimWord *)array + 1; }

AlgSimArray *algsim_column(AlgSim *sim, const char *file, const char *column, bool integers,
                           int64_t length, int line) {
    const DataColumn *data = data_column(sim, file, column, line);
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
