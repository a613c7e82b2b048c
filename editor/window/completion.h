/* Offers the words and names that fit where the user is typing. */
#ifndef WINDOW_COMPLETION_H
#define WINDOW_COMPLETION_H

#include <gtksourceview/gtksource.h>

void completion_attach(GtkSourceView *view);

#endif
