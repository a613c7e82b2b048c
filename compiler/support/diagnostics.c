#include "support/diagnostics.h"

#include "base/respell.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <utf8proc.h>

enum { QUOTE_BYTES = 60, CONTEXT_BYTES = 160 };

static bool is_full(const Unit *unit) { return unit->diagnostics.count > MAX_DIAGNOSTICS; }

static Diagnostic *last(const Unit *unit) {
    return unit->diagnostics.items[unit->diagnostics.count - 1];
}

static bool is_in_source(void *context, const char *word, size_t size) {
    Unit *unit = context;
    return name_find(&unit->names, arena_printf(&unit->arena, "%.*s", (int)size, word));
}

/* TR has respelt the format. The arguments may hold the language's words too, and those are the
 * ones that the source does not have. */
static char *format_message(Unit *unit, const char *format, va_list arguments) {
    char *message = memory_vprintf(format, arguments);
    if (!has_english_words(unit->language)) return message;
    char *respelt = respell_except(unit->language, message, is_in_source, unit);
    free(message);
    return respelt;
}

void diagnose(Unit *unit, Severity severity, Span span, const char *format, ...) {
    if (severity < SEVERITY_WARNING || (severity == SEVERITY_WARNING && unit->warnings_are_errors))
        unit->error_count++;
    /* Warnings must not crowd out the errors. */
    bool crowding = severity == SEVERITY_WARNING && unit->diagnostics.count >= MAX_DIAGNOSTICS / 2;
    if (is_full(unit) || crowding) return;

    va_list arguments;
    va_start(arguments, format);
    char *message = format_message(unit, format, arguments);
    va_end(arguments);
    Diagnostic *diagnostic = NEW(&unit->arena, Diagnostic);
    *diagnostic = (Diagnostic){severity, span, arena_printf(&unit->arena, "%s", message),
                               severity == SEVERITY_NOTE ? last(unit)->position : span.start,
                               unit->diagnostics.count};
    ARENA_PUSH(&unit->arena, unit->diagnostics, diagnostic);
    free(message);
}

void diagnostic_append(Unit *unit, const char *format, ...) {
    if (is_full(unit)) return;
    va_list arguments;
    va_start(arguments, format);
    char *more = format_message(unit, format, arguments);
    va_end(arguments);
    last(unit)->message = arena_printf(&unit->arena, "%s%s", last(unit)->message, more);
    free(more);
}

bool diagnostic_suggest(Unit *unit, const Guess *guess) {
    if (guess->best)
        APPEND(unit, "; você quis dizer '%s'?", "; did you mean '%s'?",
               guess->is_name ? guess->best : spelt(unit->language, guess->best));
    return guess->best;
}

typedef struct Glyph {
    const char *bytes;
    int size, width;
    uint32_t source_size;
} Glyph;

/* What to show for the character at `at`. The source never gets to command the terminal. */
static Glyph glyph_at(const SourceFile *source, uint32_t at) {
    const char *text = source->text + at;
    utf8proc_int32_t code;
    utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text,
                                             (utf8proc_ssize_t)(source->size - at), &code);
    if (size <= 0) return (Glyph){"?", 1, 1, 1};
    if (code == '\t') return (Glyph){" ", 1, 1, 1};
    utf8proc_category_t category = utf8proc_category(code);
    if (category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_CF)
        return (Glyph){"?", 1, 1, (uint32_t)size};
    return (Glyph){text, (int)size, utf8proc_charwidth(code), (uint32_t)size};
}

const char *diagnostic_quote(Unit *unit, Span span) {
    char text[QUOTE_BYTES + 4];
    int size = 0;
    uint32_t at = span.start;
    while (at < span.end && size < QUOTE_BYTES && !strchr("\r\n", unit->source.text[at])) {
        Glyph glyph = glyph_at(&unit->source, at);
        memcpy(text + size, glyph.bytes, (size_t)glyph.size);
        size += glyph.size;
        at += glyph.source_size;
    }
    return arena_printf(&unit->arena, "%.*s%s", size, text, at < span.end ? "..." : "");
}

static bool continues_character(char byte) { return (byte & 0xC0) == 0x80; }

/* Columns count characters, from 1. The last one found is kept, since a line may be megabytes. */
typedef struct SourceColumn {
    Span place;
    int number;
} SourceColumn;

static int column_of(const SourceFile *source, SourceColumn *known, Span span) {
    if (known->place.line != span.line) *known = (SourceColumn){source_line(source, span.line), 1};
    while (known->place.start < span.start)
        known->number += !continues_character(source->text[known->place.start++]);
    while (known->place.start > span.start)
        known->number -= !continues_character(source->text[--known->place.start]);
    return known->number;
}

static void print_excerpt(const SourceFile *source, Span span, const char *colour, FILE *out) {
    Span line = source_line(source, span.line);
    uint32_t at = span.start - line.start > CONTEXT_BYTES ? span.start - CONTEXT_BYTES : line.start;
    while (at < span.start && continues_character(source->text[at])) at++;
    uint32_t end = line.end > span.start + CONTEXT_BYTES ? span.start + CONTEXT_BYTES : line.end;

    int margin = fprintf(out, "%5d ", span.line), before = 0, under = 0;
    fputs("| ", out);
    while (at < end) {
        Glyph glyph = glyph_at(source, at);
        fprintf(out, "%.*s", glyph.size, glyph.bytes);
        if (at < span.end) *(at < span.start ? &before : &under) += glyph.width;
        at += glyph.source_size;
    }
    fprintf(out, "\n%*s| %*s%s^", margin, "", before, "", colour);
    while (--under > 0) fputc('~', out);
    fputs(*colour ? "\033[m\n" : "\n", out);
}

static int by_position(const void *left, const void *right) {
    const Diagnostic *a = *(Diagnostic *const *)left, *b = *(Diagnostic *const *)right;
    if (a->position != b->position) return a->position < b->position ? -1 : 1;
    return a->order < b->order ? -1 : 1;
}

void diagnostics_print(Unit *unit, FILE *out) {
    static const struct {
        const char *portuguese, *english, *colour;
    } labels[] = {
        [SEVERITY_LEXICAL] = {"erro léxico", "lexical error", "\033[1;31m"},
        [SEVERITY_SYNTAX] = {"erro sintático", "syntax error", "\033[1;31m"},
        [SEVERITY_SEMANTIC] = {"erro semântico", "semantic error", "\033[1;31m"},
        [SEVERITY_WARNING] = {"aviso", "warning", "\033[1;35m"},
        [SEVERITY_NOTE] = {"nota", "note", "\033[1;36m"},
    };
    if (!unit->diagnostics.count) return;
    const char *no_colour = getenv("NO_COLOR");
    bool coloured = isatty(fileno(out)) && !(no_colour && *no_colour);
    qsort(unit->diagnostics.items, unit->diagnostics.count, sizeof(Diagnostic *), by_position);

    SourceColumn column = {0};
    LIST_EACH (item, unit->diagnostics) {
        const Diagnostic *it = *item;
        const char *colour = coloured ? labels[it->severity].colour : "";
        fprintf(out, "%s:%d:%d: %s%s:%s %s\n", unit->source.path, it->span.line,
                column_of(&unit->source, &column, it->span), colour,
                TR(unit->language, labels[it->severity].portuguese, labels[it->severity].english),
                coloured ? "\033[m" : "", it->message);
        print_excerpt(&unit->source, it->span, colour, out);
    }
    if (is_full(unit))
        fprintf(out,
                TR(unit->language, "%s: %zu erros ao todo; só os primeiros foram mostrados\n",
                   "%s: %zu errors in all; only the first were shown\n"),
                unit->source.path, unit->error_count);
    unit->diagnostics.count = 0;
}
