#include "window/search_bar.h"

#include "core/say.h"
#include "window/code_view.h"

typedef enum Direction { FROM_HERE, FORWARD, BACKWARD } Direction;

static GtkTextBuffer *buffer_of(const SearchBar *bar) {
    return gtk_text_view_get_buffer(bar->view);
}

static const char *text_in(GtkWidget *entry) { return gtk_editable_get_text(GTK_EDITABLE(entry)); }

static void find(SearchBar *bar, Direction direction) {
    GtkTextIter from, to, start, end;
    gtk_text_buffer_get_selection_bounds(buffer_of(bar), &from, &to);
    bool found = direction == BACKWARD
                     ? gtk_source_search_context_backward(bar->search, &from, &start, &end, NULL)
                     : gtk_source_search_context_forward(
                           bar->search, direction == FORWARD ? &to : &from, &start, &end, NULL);
    gtk_widget_remove_css_class(bar->sought, "error");
    if (found) {
        gtk_text_buffer_select_range(buffer_of(bar), &start, &end);
        code_view_show_cursor(bar->view);
    } else if (*text_in(bar->sought)) {
        gtk_widget_add_css_class(bar->sought, "error");
    }
}

void search_bar_next(SearchBar *bar) { find(bar, FORWARD); }

void search_bar_previous(SearchBar *bar) { find(bar, BACKWARD); }

static void on_sought_changed(SearchBar *bar) {
    gtk_source_search_settings_set_search_text(gtk_source_search_context_get_settings(bar->search),
                                               text_in(bar->sought));
    if (*text_in(bar->sought)) find(bar, FROM_HERE);
}

/* It goes by the cursor, since under X11 selecting anything else unselects the match. */
static void replace_one(SearchBar *bar) {
    GtkTextIter cursor, start, end;
    gtk_text_buffer_get_selection_bounds(buffer_of(bar), &cursor, NULL);
    if (gtk_source_search_context_forward(bar->search, &cursor, &start, &end, NULL) &&
        gtk_text_iter_equal(&cursor, &start))
        gtk_source_search_context_replace(bar->search, &start, &end, text_in(bar->replacement), -1,
                                          NULL);
    find(bar, FORWARD);
}

static void replace_all(SearchBar *bar) {
    gtk_source_search_context_replace_all(bar->search, text_in(bar->replacement), -1, NULL);
}

static void close_bar(SearchBar *bar) {
    gtk_editable_set_text(GTK_EDITABLE(bar->sought), "");
    gtk_widget_grab_focus(GTK_WIDGET(bar->view));
    gtk_widget_set_visible(bar->widget, FALSE);
}

static gboolean on_key(SearchBar *bar, guint key) {
    if (key == GDK_KEY_Escape) close_bar(bar);
    return key == GDK_KEY_Escape;
}

void search_bar_open(SearchBar *bar, bool replacing) {
    gtk_widget_set_visible(bar->replace_row, replacing);
    gtk_widget_set_visible(bar->widget, TRUE);
    gtk_widget_grab_focus(bar->sought);
}

static GtkWidget *row_new(SearchBar *bar, GtkWidget **entry, const char *hint,
                          void (*on_enter)(SearchBar *)) {
    GtkWidget *row = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    *entry = g_object_new(GTK_TYPE_ENTRY, "placeholder-text", hint, "width-chars", 20, NULL);
    g_signal_connect_swapped(*entry, "activate", G_CALLBACK(on_enter), bar);
    gtk_box_append(GTK_BOX(row), *entry);
    return row;
}

static void add_button(SearchBar *bar, GtkWidget *row, const char *label,
                       void (*on_click)(SearchBar *)) {
    GtkWidget *button = gtk_button_new_with_mnemonic(label);
    gtk_widget_set_focusable(button, FALSE); /* Tab goes from one field to the other */
    gtk_widget_set_size_request(button, 100, -1);
    g_signal_connect_swapped(button, "clicked", G_CALLBACK(on_click), bar);
    gtk_box_append(GTK_BOX(row), button);
}

static GtkWidget *rows_new(SearchBar *bar) {
    GtkWidget *find_row = row_new(bar, &bar->sought, SAY("Localizar", "Find"), search_bar_next);
    add_button(bar, find_row, SAY("Anterior", "Previous"), search_bar_previous);
    add_button(bar, find_row, SAY("Próximo", "Next"), search_bar_next);
    add_button(bar, find_row, SAY("Fechar", "Close"), close_bar);
    bar->replace_row =
        row_new(bar, &bar->replacement, SAY("Substituir por", "Replace with"), replace_one);
    add_button(bar, bar->replace_row, SAY("Substituir", "Replace"), replace_one);
    add_button(bar, bar->replace_row, SAY("_Todos", "_All"), replace_all);
    GtkWidget *rows = gtk_box_new(GTK_ORIENTATION_VERTICAL, 4);
    gtk_box_append(GTK_BOX(rows), find_row);
    gtk_box_append(GTK_BOX(rows), bar->replace_row);
    return rows;
}

static void search_bar_free(void *bar) {
    g_object_unref(((SearchBar *)bar)->search);
    g_free(bar);
}

SearchBar *search_bar_new(GtkTextView *view) {
    SearchBar *bar = g_new0(SearchBar, 1);
    bar->view = view;
    bar->search = gtk_source_search_context_new(GTK_SOURCE_BUFFER(buffer_of(bar)), NULL);
    /* Names are exact in the language, and replacing one must not touch another. */
    g_object_set(gtk_source_search_context_get_settings(bar->search), "wrap-around", TRUE,
                 "case-sensitive", TRUE, NULL);
    /* Not a GtkSearchBar, which drops the keys typed while it slides open. */
    bar->widget = rows_new(bar);
    gtk_widget_add_css_class(bar->widget, "fields");
    gtk_widget_set_visible(bar->widget, FALSE);
    g_object_set_data_full(G_OBJECT(bar->widget), "owner", bar, search_bar_free);

    GtkEventController *keys = gtk_event_controller_key_new();
    gtk_widget_add_controller(bar->widget, keys);
    g_signal_connect_swapped(keys, "key-pressed", G_CALLBACK(on_key), bar);
    g_signal_connect_swapped(bar->sought, "changed", G_CALLBACK(on_sought_changed), bar);
    return bar;
}
