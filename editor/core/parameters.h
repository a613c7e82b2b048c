/* What the fields offer, and how what is typed in them becomes a simulation's options. */
#ifndef CORE_PARAMETERS_H
#define CORE_PARAMETERS_H

#include "core/say.h"

typedef enum ParameterKind { VALUE_REAL, VALUE_WHOLE, VALUE_LOGICAL, VALUE_TEXT } ParameterKind;

typedef struct Parameter {
    char *name;
    ParameterKind kind;
    char *standard; /* the default as the program writes it; empty for a setting */
} Parameter;

/* ENGLISH_WORDS for a program in English. */
Language source_words(const char *source);

/* The parameters in a simulation's listing, then the settings that suit its source. Returns an
 * array of Parameter pointers, which owns them. */
GPtrArray *parameters_read(const char *listing, const char *source);

bool parameter_is_swept(const Parameter *parameter, const char *typed);
/* Adds -D or --sweep, or nothing for a blank field. Refuses what may be a decimal comma. */
bool parameter_add_option(const Parameter *parameter, const char *typed, GStrvBuilder *options,
                          GError **error);

/* The names that --metric takes, from the first scenario of a simulation's CSV. */
GStrv parameters_metrics(GBytes *csv);

#endif
