#include "window/code_view.h"

#include "window/completion.h"
#include "window/hover.h"

static GtkTextView *view_new(const char *language, const char *style_class) {
    GtkSourceBuffer *buffer = gtk_source_buffer_new(NULL);
    GtkSourceLanguageManager *languages = gtk_source_language_manager_get_default();
    if (language)
        gtk_source_buffer_set_language(
            buffer, gtk_source_language_manager_get_language(languages, language));
    gtk_source_buffer_set_highlight_matching_brackets(buffer, language != NULL);
    gtk_source_buffer_set_style_scheme(
        buffer, gtk_source_style_scheme_manager_get_scheme(
                    gtk_source_style_scheme_manager_get_default(), "algsim"));
    GtkWidget *view = gtk_source_view_new_with_buffer(buffer);
    g_object_unref(buffer);
    g_object_set(view, "monospace", TRUE, "top-margin", 8, "bottom-margin", 8, "left-margin", 10,
                 NULL);
    gtk_widget_add_css_class(view, style_class);
    return GTK_TEXT_VIEW(view);
}

GtkTextView *code_view_new(void) {
    GtkTextView *view = view_new("algsim", "code");
    g_object_set(view, "show-line-numbers", TRUE, "highlight-current-line", TRUE, "auto-indent",
                 TRUE, "indent-width", 2, "tab-width", 4, "insert-spaces-instead-of-tabs", TRUE,
                 "smart-backspace", TRUE, "pixels-below-lines", 2, "wrap-mode", GTK_WRAP_WORD_CHAR,
                 NULL);
    gtk_text_buffer_set_max_undo_levels(gtk_text_view_get_buffer(view), 0); /* no limit */
    completion_attach(GTK_SOURCE_VIEW(view));
    hover_attach(GTK_SOURCE_VIEW(view));
    return view;
}

GtkTextView *code_view_new_for_output(void) {
    GtkTextView *view = view_new(NULL, "output");
    g_object_set(view, "editable", FALSE, "cursor-visible", FALSE, NULL);
    gtk_text_buffer_set_enable_undo(gtk_text_view_get_buffer(view), FALSE);
    return view;
}

GtkWidget *code_view_scrolled(GtkTextView *view) {
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "hexpand", TRUE, "vexpand", TRUE,
                        NULL);
}

void code_view_load(GtkTextView *view, const char *text) {
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    gtk_text_buffer_set_text(buffer, text, -1);
    GtkTextIter start;
    gtk_text_buffer_get_start_iter(buffer, &start);
    gtk_text_buffer_place_cursor(buffer, &start);
    gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(view)), 0);
}

void code_view_show_cursor(GtkTextView *view) {
    GtkTextMark *cursor = gtk_text_buffer_get_insert(gtk_text_view_get_buffer(view));
    gtk_text_view_scroll_to_mark(view, cursor, 0.1, FALSE, 0, 0);
}
