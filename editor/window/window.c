#include "window/window.h"

#include "window/code_view.h"
#include "window/commands.h"
#include "window/files.h"
#include "window/resources.h"
#include "window/running.h"

/* The height fits a screen of 768, and the right side fits the report's 80 columns. On a screen
 * narrower than WIDTH, the letters are smaller. */
enum { WIDTH = 1280, HEIGHT = 700, RESULTS_WIDTH = 670, NARROW_RESULTS_WIDTH = 580 };

static int window_width(void) {
    int width = WIDTH;
    GListModel *monitors = gdk_display_get_monitors(gdk_display_get_default());
    for (guint i = 0; i < g_list_model_get_n_items(monitors); i++) {
        g_autoptr(GdkMonitor) monitor = g_list_model_get_item(monitors, i);
        GdkRectangle screen;
        gdk_monitor_get_geometry(monitor, &screen);
        width = MIN(width, screen.width);
    }
    return width;
}

static GtkWidget *column_of(GtkWidget *const *children) {
    GtkWidget *column = gtk_box_new(GTK_ORIENTATION_VERTICAL, 0);
    for (; *children; children++) gtk_box_append(GTK_BOX(column), *children);
    return column;
}

static GtkWidget *status_bar_new(Editor *editor) {
    editor->status = g_object_new(GTK_TYPE_LABEL, "xalign", 0.0, "hexpand", TRUE, "ellipsize",
                                  PANGO_ELLIPSIZE_MIDDLE, NULL);
    editor->progress =
        g_object_new(GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, "width-request", 300, NULL);
    GtkWidget *bar = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 12);
    gtk_widget_add_css_class(bar, "status");
    gtk_box_append(GTK_BOX(bar), GTK_WIDGET(editor->status));
    gtk_box_append(GTK_BOX(bar), GTK_WIDGET(editor->progress));
    gtk_box_append(GTK_BOX(bar),
                   g_object_new(GTK_TYPE_BUTTON, "label", SAY("Animação", "Animation"),
                                "action-name", "win.animate", "tooltip-text", "F7", NULL));
    gtk_box_append(GTK_BOX(bar),
                   g_object_new(GTK_TYPE_BUTTON, "label", SAY("Exportar CSV…", "Export CSV…"),
                                "action-name", "win.export-csv", NULL));
    return bar;
}

static GtkWidget *content_new(Editor *editor, int width) {
    editor->view = code_view_new();
    editor->buffer = gtk_text_view_get_buffer(editor->view);
    editor->search_bar = search_bar_new(editor->view);
    editor->problems = problem_list_new(editor->view);
    editor->fields = fields_new();
    editor->results = results_new();
    GtkWidget *left =
        column_of((GtkWidget *[]){editor->search_bar->widget, code_view_scrolled(editor->view),
                                  editor->problems->widget, NULL});
    GtkWidget *right =
        column_of((GtkWidget *[]){editor->fields->widget, GTK_WIDGET(editor->results->outdated),
                                  editor->results->widget, NULL});
    gtk_widget_add_css_class(left, "zoomed");
    gtk_widget_add_css_class(editor->results->widget, "zoomed");
    int code_width = width - (width < WIDTH ? NARROW_RESULTS_WIDTH : RESULTS_WIDTH);
    GtkWidget *sides = g_object_new(GTK_TYPE_PANED, "start-child", left, "end-child", right,
                                    "position", code_width, "shrink-end-child", FALSE, NULL);
    return column_of((GtkWidget *[]){sides, gtk_separator_new(GTK_ORIENTATION_HORIZONTAL),
                                     status_bar_new(editor), NULL});
}

static void take_down(Editor *editor, void (*release)(Session *)) {
    g_signal_handlers_disconnect_by_data(editor->buffer, editor);
    g_clear_handle_id(&editor->draft_timer, g_source_remove);
    running_tear_down(editor);
    release(editor->session);
    gtk_window_destroy(editor->window);
    document_clear(&editor->document);
    g_free(editor->example);
    g_free(editor->text_run);
    g_free(editor);
}

static void close_for_good(Editor *editor) { take_down(editor, session_end); }

static gboolean on_close_request(Editor *editor) {
    files_protect(editor, close_for_good);
    return GDK_EVENT_STOP;
}

Editor *window_open(GtkApplication *application, Session *session) {
    Editor *editor = g_new0(Editor, 1);
    editor->session = session;
    editor->window = GTK_WINDOW(gtk_application_window_new(application));
    g_object_set_data(G_OBJECT(editor->window), "editor", editor);
    /* In a group of its own, one window's question does not hold up the others. */
    g_autoptr(GtkWindowGroup) group = gtk_window_group_new();
    gtk_window_group_add_window(group, editor->window);
    resources_unpack_colours(session->folder);
    commands_install(editor);
    int width = window_width();
    if (width < WIDTH) gtk_widget_add_css_class(GTK_WIDGET(editor->window), "narrow");
    gtk_window_set_default_size(editor->window, width, HEIGHT);
    gtk_window_set_titlebar(editor->window, commands_header_bar());
    gtk_window_set_child(editor->window, content_new(editor, width));
    g_signal_connect_swapped(editor->window, "close-request", G_CALLBACK(on_close_request), editor);
    running_set_up(editor);
    files_set_up(editor);
    gtk_window_present(editor->window);
    return editor;
}

void window_abandon_all(GtkApplication *application) {
    for (GtkWindow *window; (window = gtk_application_get_active_window(application));) {
        Editor *editor = g_object_get_data(G_OBJECT(window), "editor");
        files_keep_draft(editor);
        take_down(editor,
                  gtk_text_buffer_get_modified(editor->buffer) ? session_leave : session_end);
    }
}
