/* Runs gnuplot or Graphviz, without a shell: a script in, the bytes of a picture out. */
#ifndef REPORT_TOOL_H
#define REPORT_TOOL_H

#include "base/language.h"

#include <stdio.h>

typedef enum Tool { TOOL_GNUPLOT, TOOL_GRAPHVIZ } Tool;

/* Appends the picture to the stream and returns NULL, or else returns the cause, to be freed.
 * `format` is svg or png for Graphviz; gnuplot has it in its script. */
char *tool_draw(Tool tool, const char *format, const char *script, FILE *picture,
                Language language);
/* NULL, or why the program cannot be run, to be freed. */
char *tool_check(Tool tool, Language language);

#endif
