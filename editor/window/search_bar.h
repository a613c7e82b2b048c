/* Find and replace, in a bar over the program. */
#ifndef WINDOW_SEARCH_BAR_H
#define WINDOW_SEARCH_BAR_H

#include <gtksourceview/gtksource.h>
#include <stdbool.h>

/* It is freed with its widget. */
typedef struct SearchBar {
    GtkWidget *widget, *sought, *replacement, *replace_row;
    GtkTextView *view;
    GtkSourceSearchContext *search;
} SearchBar;

SearchBar *search_bar_new(GtkTextView *view);
void search_bar_open(SearchBar *bar, bool replacing);
void search_bar_next(SearchBar *bar);
void search_bar_previous(SearchBar *bar);

#endif
