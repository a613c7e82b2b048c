/* A name that the command line can set, and its values read from text. */
#ifndef PROGRAM_INPUT_H
#define PROGRAM_INPUT_H

#include "base/memory.h"
#include "model/rules.h"
#include "report/report.h"

#include <string.h>

enum { NO_SETTING = -1 };
extern const char *const type_words[]; /* by AlgSimType */

typedef struct Input {
    const char *name;
    bool is_parameter;
    int setting;     /* an AlgSimSetting, or NO_SETTING */
    AlgSimType type; /* a numeric setting is real */

    /* Inputs on one axis change together. A -D is an axis of one value. */
    size_t axis;
    LIST(const char *)
    values;        /* none unless given; NULL for an empty cell, which keeps the default */
    bool is_label; /* it sets nothing, and names the scenarios of its axis */
} Input;

/* `aquecimento=automatico` comes back as text. The value may point into `text`. */
bool input_read(Complaint *why, const Input *input, const char *text, ReportValue *value);
/* A finite number as the language writes them, with a sign if need be. */
bool input_number(const char *text, double *number);
/* Whether it is this word of the language, whatever its case and accents. */
bool input_is_word(const char *text, const char *word);

#endif
