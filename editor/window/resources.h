/* What is compiled into the editor: its looks, the language's highlighting and the examples. */
#ifndef WINDOW_RESOURCES_H
#define WINDOW_RESOURCES_H

#include "core/say.h"

/* Once, when GTK has started. */
void resources_install(void);

/* These texts last as long as the program. */
const char *resources_new_model(void);
const char *resources_example(const char *file);

/* File names, in the order of their titles. */
GStrv resources_examples(void);
char *resources_example_title(const char *file);
/* Writes there the data files that the examples read. */
void resources_unpack_data(const char *folder);
/* For the views made next. GtkSourceView 5.6 reads colour schemes only from real files. */
void resources_unpack_colours(const char *folder);

#endif
