/* Errors and warnings: collected from every pass, then printed in the order of the source. */
#ifndef SUPPORT_DIAGNOSTICS_H
#define SUPPORT_DIAGNOSTICS_H

#include "support/guess.h"
#include "support/unit.h"

#include <stdio.h>

typedef enum Severity {
    SEVERITY_LEXICAL,
    SEVERITY_SYNTAX,
    SEVERITY_SEMANTIC,
    SEVERITY_WARNING,
    SEVERITY_NOTE /* belongs to the diagnostic before it */
} Severity;

typedef struct Diagnostic {
    Severity severity;
    Span span;
    const char *message;
    uint32_t position; /* sorts it; a note has that of its error */
    size_t order;
} Diagnostic;

/* Later ones are only counted. */
enum { MAX_DIAGNOSTICS = 1000 };

void diagnose(Unit *unit, Severity severity, Span span, const char *format, ...)
    __attribute__((format(printf, 4, 5)));
/* Adds to the text of the last diagnostic. */
void diagnostic_append(Unit *unit, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Adds "did you mean" to the last diagnostic, if something was close. */
bool diagnostic_suggest(Unit *unit, const Guess *guess);
/* The text of a span, cut to fit in a message. */
const char *diagnostic_quote(Unit *unit, Span span);

/* Prints and forgets them. Colour is for a terminal, unless NO_COLOR is set. */
void diagnostics_print(Unit *unit, FILE *out);

#define DIAGNOSE(unit, severity, span, portuguese, english, ...)                                   \
    diagnose((unit), (severity), (span), TR((unit)->language, portuguese, english), ##__VA_ARGS__)
#define APPEND(unit, portuguese, english, ...)                                                     \
    diagnostic_append((unit), TR((unit)->language, portuguese, english), ##__VA_ARGS__)

#endif
