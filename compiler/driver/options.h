/* The command line of algsimc. */
#ifndef DRIVER_OPTIONS_H
#define DRIVER_OPTIONS_H

#include "base/language.h"

enum { STATUS_SUCCESS, STATUS_ERROR, STATUS_USAGE };

typedef enum Goal {
    GOAL_EXECUTABLE,
    GOAL_OBJECT,
    GOAL_ASSEMBLY,
    GOAL_RUN,
    GOAL_CHECK,
    GOAL_DUMP, /* --dump, with nothing else asked for */
    GOAL_TRANSLATE,
    GOAL_SERVER,
    GOAL_HELP,
    GOAL_VERSION
} Goal;

typedef struct CompilerOptions {
    Language language, target; /* of the messages, and of --translate */
    bool language_is_given;
    Goal goal;
    const char *source, *output;
    bool optimise, debug, verbose, warnings_are_errors;
    unsigned dumps;       /* a bit for each pass */
    char **run_arguments; /* for the simulation, from [1] on; [0] may be overwritten */
} CompilerOptions;

/* False after it has reported wrong usage. */
bool command_line_read(CompilerOptions *options, int argc, char **argv);
void command_line_help(Language language);

/* Prints "algsimc: erro: ..." and returns false. */
bool driver_error(Language language, const char *format, ...) __attribute__((format(printf, 2, 3)));
#define DRIVER_ERROR(language, portuguese, english, ...)                                           \
    driver_error((language), TR((language), portuguese, english), ##__VA_ARGS__)

#endif
