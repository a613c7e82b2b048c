/* Views of text in a fixed width: the program, and what is only read. */
#ifndef WINDOW_CODE_VIEW_H
#define WINDOW_CODE_VIEW_H

#include <gtksourceview/gtksource.h>

GtkTextView *code_view_new(void);
GtkTextView *code_view_new_for_output(void);
/* The view inside its scroll bars, ready for a layout. */
GtkWidget *code_view_scrolled(GtkTextView *view);
/* Replaces the text beyond undoing, and shows its start. */
void code_view_load(GtkTextView *view, const char *text);
void code_view_show_cursor(GtkTextView *view);

#endif
