/* The user's text in, the same text out, made safe for wherever it is going. Results last as long
 * as the arena. */
#ifndef REPORT_QUOTING_H
#define REPORT_QUOTING_H

#include "base/arena.h"

/* Valid UTF-8 on one line: a control character becomes a space, and a bad byte U+FFFD. */
const char *quote_plain(Arena *arena, const char *text);
/* A cell, in quotes only where it needs them, and after an apostrophe where a spreadsheet would
 * take it for a formula. */
const char *quote_csv(Arena *arena, const char *text);
const char *quote_json(Arena *arena, const char *text);
/* For the content of an element or of an attribute. */
const char *quote_markup(Arena *arena, const char *text);
/* For a label in angle brackets, where Graphviz also replaces \N and its like. */
const char *quote_graphviz(Arena *arena, const char *text);
/* A whole string of gnuplot, which runs what stands in backticks and expands what follows an @. */
const char *quote_gnuplot(Arena *arena, const char *text);

#endif
