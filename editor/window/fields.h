/* A field for each parameter of the program, and the choice of the metric that a sweep plots. */
#ifndef WINDOW_FIELDS_H
#define WINDOW_FIELDS_H

#include "core/parameters.h"

#include <gtk/gtk.h>

/* It is freed with its widget. */
typedef struct Fields {
    GtkWidget *widget, *hint, *metric_row;
    GtkFlowBox *boxes;
    GtkDropDown *metric;
    GPtrArray *parameters;
    GHashTable *entries; /* by name */
} Fields;

Fields *fields_new(void);
/* For another document: forgets what was typed and chosen. */
void fields_reset(Fields *fields);
/* Takes the array. What was typed stays with the names that remain. */
void fields_set_parameters(Fields *fields, GPtrArray *parameters);
void fields_set_metrics(Fields *fields, char *const *names);
void fields_focus(Fields *fields);

bool fields_make_sweep(const Fields *fields);
/* For the simulation's command line; NULL if a field is refused. */
GStrv fields_options(const Fields *fields, GError **error);

#endif
