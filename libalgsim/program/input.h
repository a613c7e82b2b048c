/* A name that the command line can set, and its values read from text. */
#ifndef PROGRAM_INPUT_H
#define PROGRAM_INPUT_H

#include "base/memory.h"
#include "model/rules.h"
#include "report/report.h"

#include <string.h>

enum { NO_SETTING = -1 };

typedef struct Input {
    const char *name;
    bool is_parameter;
    int setting;     /* an AlgSimSetting, or NO_SETTING */
    AlgSimType type; /* a numeric setting is real */
    bool is_large;   /* a parameter whose default is a hundred or more */

    /* Inputs on one axis change together. A -D is an axis of one value. */
    size_t axis;
    LIST(const char *)
    values;        /* none unless given; NULL for an empty cell, which keeps the default */
    bool is_label; /* it sets nothing, and names the scenarios of its axis */

    /* An array of parameters is a text that lists numbers. One element is an input of its own. */
    bool is_array;
    AlgSimType element_type;
    size_t array;    /* for an element, the index of its parameter */
    int64_t element; /* from 1; 0 for any other input */
} Input;

/* `aquecimento=automatico` comes back as text. The value may point into `text`. */
bool input_read(Complaint *why, const Input *input, const char *text, ReportValue *value);
/* The numbers of an array's text: 1,2,3 or [1, 2, 3]. With NULL `elements`, it only counts them. */
bool input_read_array(Complaint *why, const Input *input, const char *text, AlgSimWord *elements,
                      int64_t *count);
/* "real", "inteiro[]" and so on. */
const char *input_type_word(const AlgSimParameter *parameter);
/* A finite number as the language writes them, with a sign if need be. */
bool input_number(const char *text, double *number);
char *input_trimmed(char *text);
/* Whether it is this word of the language, whatever its case and accents. */
bool input_is_word(const char *text, const char *word);

#endif
