/* The command line of algsim-fit. */
#ifndef FIT_OPTIONS_H
#define FIT_OPTIONS_H

#include "base/context.h"

typedef struct FitOptions {
    const char *file, *column, *minus; /* the columns as typed; NULL for none */
    const char *unit, *plot, *plot_format;
    double period, cycle, start_hour; /* NAN for none */
    bool best, csv, gaps, help, version;
} FitOptions;

/* Sets the language. Fails on wrong usage. */
void fit_options_read(AlgSim *sim, int argc, char **argv, FitOptions *options);
void fit_options_help(Language language);
/* The 2 of a column typed as "2", or 0. One of four digits is a heading, such as a year. */
int fit_column_number(const char *column);

#endif
