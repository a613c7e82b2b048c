#include "window/problem_list.h"

#include "window/code_view.h"

/* The list's own height ignores that messages wrap, so it needs a least one. */
enum { SHORTEST = 110, TALLEST = 170 };

static GtkTextBuffer *buffer_of(const ProblemList *list) {
    return gtk_text_view_get_buffer(list->view);
}

/* Where a row leads: a mark, which follows the text as it is edited. NULL if nowhere. */
static GtkTextMark *place_of(GtkListBoxRow *row) {
    return g_object_get_data(G_OBJECT(row), "place");
}

static void visit(ProblemList *list, GtkListBoxRow *row) {
    list->last_visited = gtk_list_box_row_get_index(row);
    if (!place_of(row)) return;
    GtkTextIter place;
    gtk_text_buffer_get_iter_at_mark(buffer_of(list), &place, place_of(row));
    gtk_text_buffer_place_cursor(buffer_of(list), &place);
    code_view_show_cursor(list->view);
    gtk_widget_grab_focus(GTK_WIDGET(list->view));
}

void problem_list_visit_next(ProblemList *list) {
    GtkListBoxRow *row = gtk_list_box_get_row_at_index(list->rows, list->last_visited + 1);
    if (!row) row = gtk_list_box_get_row_at_index(list->rows, 0);
    if (row) visit(list, row);
}

void problem_list_clear(ProblemList *list) {
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(list->rows, 0));) {
        if (place_of(row)) gtk_text_buffer_delete_mark(buffer_of(list), place_of(row));
        gtk_list_box_remove(list->rows, GTK_WIDGET(row));
    }
    GtkTextIter start, end;
    gtk_text_buffer_get_bounds(buffer_of(list), &start, &end);
    for (size_t i = 0; i < G_N_ELEMENTS(list->underlines); i++)
        gtk_text_buffer_remove_tag(buffer_of(list), list->underlines[i], &start, &end);
    list->last_visited = -1;
    gtk_widget_set_visible(list->widget, FALSE);
}

static gboolean is_visible(gunichar character, G_GNUC_UNUSED void *unused) {
    return !g_unichar_isspace(character);
}

/* Returns the mark of its start. A problem without a column takes its whole line. */
static GtkTextMark *underline(ProblemList *list, const Problem *problem) {
    GtkTextBuffer *buffer = buffer_of(list);
    GtkTextIter start, end;
    int line = problem->line - 1, column = MAX(problem->column - 1, 0);
    int end_column = problem->column ? column + MAX(problem->width, 1) : G_MAXINT;
    gtk_text_buffer_get_iter_at_line_offset(buffer, &start, line, column);
    gtk_text_buffer_get_iter_at_line_offset(buffer, &end, line, end_column);
    if (!problem->column && !is_visible(gtk_text_iter_get_char(&start), NULL))
        gtk_text_iter_forward_find_char(&start, is_visible, NULL, &end);
    GtkTextMark *place = gtk_text_buffer_create_mark(buffer, NULL, &start, TRUE);
    /* What is missing at the end of a line has no character of its own. */
    if (gtk_text_iter_equal(&start, &end))
        gtk_text_iter_backward_find_char(&start, is_visible, NULL, NULL);
    if (problem->gravity != GRAVITY_NOTE)
        gtk_text_buffer_apply_tag(buffer, list->underlines[problem->gravity], &start, &end);
    return place;
}

static GtkWidget *badge_new(const Problem *problem) {
    static const char *const styles[] = {
        [GRAVITY_ERROR] = "is-error", [GRAVITY_WARNING] = "is-warning", [GRAVITY_NOTE] = "is-note"};
    g_autofree char *place =
        problem->line ? g_strdup_printf(SAY("linha %d", "line %d"), problem->line) : g_strdup("!");
    const char *classes[] = {"place", styles[problem->gravity], NULL};
    return g_object_new(GTK_TYPE_LABEL, "label", place, "css-classes", classes, "valign",
                        GTK_ALIGN_START, NULL);
}

static void add_row(ProblemList *list, const Problem *problem) {
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 8);
    gtk_box_append(GTK_BOX(box), badge_new(problem));
    gtk_box_append(GTK_BOX(box), g_object_new(GTK_TYPE_LABEL, "label", problem->message->str,
                                              "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                              "xalign", 0.0, "hexpand", TRUE, NULL));
    GObject *row = g_object_new(GTK_TYPE_LIST_BOX_ROW, "child", box, "focus-on-click", FALSE, NULL);
    if (problem->line) g_object_set_data(row, "place", underline(list, problem));
    gtk_list_box_append(list->rows, GTK_WIDGET(row));
    gtk_widget_set_visible(list->widget, TRUE);
}

void problem_list_add(ProblemList *list, const char *errors) {
    g_autoptr(GPtrArray) problems = problems_read(errors);
    for (guint i = 0; i < problems->len; i++) add_row(list, problems->pdata[i]);
}

static GtkTextTag *underline_new(ProblemList *list, const char *line, const char *background) {
    GdkRGBA colour;
    gdk_rgba_parse(&colour, line);
    return gtk_text_buffer_create_tag(buffer_of(list), NULL, "underline", PANGO_UNDERLINE_ERROR,
                                      "underline-rgba", &colour, "background", background, NULL);
}

ProblemList *problem_list_new(GtkTextView *view) {
    ProblemList *list = g_new0(ProblemList, 1);
    list->view = view;
    list->underlines[GRAVITY_WARNING] = underline_new(list, "#c88800", "#fff3cc");
    list->underlines[GRAVITY_ERROR] = underline_new(list, "#e01b24", "#ffe3e3");
    list->rows = g_object_new(GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_NONE, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(list->rows), "problems");
    g_signal_connect_swapped(list->rows, "row-activated", G_CALLBACK(visit), list);
    list->widget =
        g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list->rows, "has-frame", TRUE,
                     "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height", TRUE,
                     "min-content-height", SHORTEST, "max-content-height", TALLEST, NULL);
    g_object_set_data_full(G_OBJECT(list->widget), "owner", list, g_free);
    problem_list_clear(list);
    return list;
}
