/* Explains the word or the name under the pointer. */
#ifndef WINDOW_HOVER_H
#define WINDOW_HOVER_H

#include <gtksourceview/gtksource.h>

void hover_attach(GtkSourceView *view);

#endif
