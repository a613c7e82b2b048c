/* Offers the language's words that begin as the one being typed, whatever its case and accents. */
#ifndef WINDOW_COMPLETION_H
#define WINDOW_COMPLETION_H

#include <gtksourceview/gtksource.h>

void completion_attach(GtkSourceView *view);

#endif
