/* escreva. The library never calls setlocale, so numbers read the same everywhere. */
#include "runtime/heap.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>

enum { WIDEST = 10000, MOST_PLACES = 100 };

typedef struct Field {
    char type;
    AlgSimWord value;
    int64_t width, places; /* places is negative where none were given */
} Field;

typedef struct WriteArguments {
    const char *layout;
    const AlgSimWord *words;
} WriteArguments;

static int64_t next_count(AlgSim *sim, WriteArguments *fields, int64_t most, const char *what,
                          int line) {
    int64_t count = fields->words++->integer;
    fields->layout++;
    if (count < 0 || count > most)
        FAIL(sim, line, "em escreva, %s vai de 0 a %" PRId64 ", e não pode ser %" PRId64,
             "in escreva, %s goes from 0 to %" PRId64 ", and cannot be %" PRId64, what, most,
             count);
    return count;
}

static Field next_field(AlgSim *sim, WriteArguments *fields, int line) {
    Field field = {*fields->layout++, *fields->words++, 0, -1};
    if (*fields->layout == 'w')
        field.width =
            next_count(sim, fields, WIDEST, TR(sim->language, "a largura", "the width"), line);
    if (*fields->layout == 'p')
        field.places =
            next_count(sim, fields, MOST_PLACES,
                       TR(sim->language, "o número de casas", "the number of places"), line);
    return field;
}

static void print_field(Language language, Field field, FILE *out) {
    int width = (int)field.width;
    if (field.type == 't') {
        int64_t padding = width - text_length(field.value.pointer);
        if (padding > 0) fprintf(out, "%*s", (int)padding, "");
        fputs(algsim_text_characters(field.value.pointer), out);
    } else if (field.type == 'l') {
        fprintf(out, "%*s", width, spelt(language, field.value.integer ? "verdadeiro" : "falso"));
    } else if (field.type == 'i') {
        fprintf(out, "%*" PRId64, width, field.value.integer);
    } else {
        /* The sign of a NaN depends on the order of operands, which optimisation may change. */
        double x = isnan(field.value.real) ? NAN : field.value.real;
        fprintf(out, field.places < 0 ? "%*.*g" : "%*.*f", width,
                field.places < 0 ? 10 : (int)field.places, x);
    }
}

void algsim_write(AlgSim *sim, const char *layout, const AlgSimWord *words, int line) {
    FILE *out = sim->muted ? NULL : sim->output;
    /* A bad width fails before any of the line is written. */
    for (WriteArguments fields = {layout, words}; *fields.layout;) next_field(sim, &fields, line);
    for (WriteArguments fields = {layout, words}; *fields.layout;) {
        Field field = next_field(sim, &fields, line);
        if (out) print_field(sim->language, field, out);
        if (field.type == 't') algsim_text_release(field.value.pointer);
    }
    if (out && (fputc('\n', out) == EOF || ferror(out)))
        FAIL(sim, line, "escreva não conseguiu escrever: %s", "escreva could not write: %s",
             language_error(sim->language, errno));
}
