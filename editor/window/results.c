#include "window/results.h"

#include "window/code_view.h"

static void show_note(PictureTab *tab, const char *note) {
    g_clear_pointer(&tab->png, g_bytes_unref);
    gtk_picture_set_paintable(tab->picture, NULL);
    gtk_label_set_text(tab->note, note);
    gtk_stack_set_visible_child_name(tab->stack, "note");
}

void results_clear(ResultsPane *results, const char *note) {
    g_clear_pointer(&results->csv, g_bytes_unref);
    code_view_load(results->report, note);
    code_view_load(results->assembly, "");
    for (Picture picture = 0; picture < PICTURE_COUNT; picture++)
        show_note(&results->pictures[picture], note);
}

void results_show_text(GtkTextView *view, const Transcript *transcript) {
    g_autofree char *text = transcript_text(transcript);
    code_view_load(view, text);
}

/* A mapping outlasts the file's name, so the next run cannot change what is being exported. */
static GBytes *map_file(const BuildFolder *build, const char *name) {
    g_autofree char *path = build_folder_path(build, name);
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    return file ? g_mapped_file_get_bytes(file) : NULL;
}

static void decode(GTask *task, G_GNUC_UNUSED void *stack, void *png,
                   G_GNUC_UNUSED GCancellable *cancellable) {
    GError *error = NULL;
    GdkTexture *texture = gdk_texture_new_from_bytes(png, &error);
    if (texture)
        g_task_return_pointer(task, texture, g_object_unref);
    else
        g_task_return_error(task, error);
}

static void on_decoded(GObject *stack, GAsyncResult *result, void *data) {
    g_autoptr(GError) error = NULL;
    g_autoptr(GdkTexture) texture = g_task_propagate_pointer(G_TASK(result), &error);
    PictureTab *tab = data;
    bool window_is_gone = !gtk_widget_get_root(GTK_WIDGET(stack));
    if (window_is_gone || tab->png != g_task_get_task_data(G_TASK(result))) return;
    if (!texture) {
        show_note(tab, error->message);
        return;
    }
    gtk_picture_set_paintable(tab->picture, GDK_PAINTABLE(texture));
    gtk_stack_set_visible_child_name(tab->stack, "picture");
}

/* On another thread, since the diagram of a large network takes a while. */
static void show_picture(PictureTab *tab, GBytes *png) {
    show_note(tab, "");
    tab->png = png;
    g_autoptr(GTask) task = g_task_new(tab->stack, NULL, on_decoded, tab);
    g_task_set_task_data(task, g_bytes_ref(png), (GDestroyNotify)g_bytes_unref);
    g_task_run_in_thread(task, decode);
}

void results_collect(ResultsPane *results, const BuildFolder *build, const char *excuse) {
    results->csv = map_file(build, BUILD_CSV);
    for (Picture picture = 0; picture < PICTURE_COUNT; picture++) {
        const PictureKind *kind = &picture_kinds[picture];
        GBytes *png = map_file(build, kind->file);
        g_autofree char *advice =
            g_strdup_printf(SAY("Para ver esta figura, instale o pacote %s.",
                                "To see this picture, install the package %s."),
                            kind->package);
        if (png)
            show_picture(&results->pictures[picture], png);
        else
            show_note(&results->pictures[picture], picture_can_be_drawn(picture) ? excuse : advice);
    }
}

void results_mark_outdated(ResultsPane *results, bool outdated) {
    gtk_widget_set_visible(GTK_WIDGET(results->outdated), outdated);
}

void results_turn_to(ResultsPane *results, Tab tab) {
    gtk_notebook_set_current_page(GTK_NOTEBOOK(results->widget), (int)tab);
}

GBytes *results_picture_in_front(const ResultsPane *results) {
    switch (gtk_notebook_get_current_page(GTK_NOTEBOOK(results->widget))) {
    case TAB_PLOT: return results->pictures[PICTURE_PLOT].png;
    case TAB_DIAGRAM: return results->pictures[PICTURE_DIAGRAM].png;
    default: return NULL;
    }
}

/* A picture takes the tab's width and scrolls down; a click shows it at its own size. */
static void fit_to_width(GtkScrolledWindow *scrolled, bool fits) {
    GtkWidget *viewport = gtk_scrolled_window_get_child(scrolled);
    gtk_scrolled_window_set_policy(scrolled, fits ? GTK_POLICY_NEVER : GTK_POLICY_AUTOMATIC,
                                   GTK_POLICY_AUTOMATIC);
    gtk_scrollable_set_vscroll_policy(GTK_SCROLLABLE(viewport), GTK_SCROLL_NATURAL);
    gtk_picture_set_can_shrink(GTK_PICTURE(gtk_viewport_get_child(GTK_VIEWPORT(viewport))), fits);
    gtk_widget_set_cursor_from_name(viewport, fits ? "zoom-in" : "zoom-out");
}

static void on_picture_clicked(GtkScrolledWindow *scrolled) {
    GtkPolicyType across;
    gtk_scrolled_window_get_policy(scrolled, &across, NULL);
    fit_to_width(scrolled, across != GTK_POLICY_NEVER);
}

static GtkWidget *picture_tab_new(PictureTab *tab) {
    tab->picture = g_object_new(GTK_TYPE_PICTURE, "halign", GTK_ALIGN_CENTER, "valign",
                                GTK_ALIGN_CENTER, NULL);
    tab->note = g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                             "justify", GTK_JUSTIFY_CENTER, "max-width-chars", 50, NULL);
    GtkScrolledWindow *scrolled = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", tab->picture,
                                               "overlay-scrolling", TRUE, NULL);
    fit_to_width(scrolled, true);
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(click, "released", G_CALLBACK(on_picture_clicked), scrolled);
    gtk_widget_add_controller(GTK_WIDGET(tab->picture), GTK_EVENT_CONTROLLER(click));

    tab->stack = GTK_STACK(gtk_stack_new());
    gtk_widget_add_css_class(GTK_WIDGET(tab->stack), "paper");
    gtk_stack_add_named(tab->stack, GTK_WIDGET(tab->note), "note");
    gtk_stack_add_named(tab->stack, GTK_WIDGET(scrolled), "picture");
    return GTK_WIDGET(tab->stack);
}

static void add_tab(ResultsPane *results, GtkWidget *page, const char *title) {
    gtk_notebook_append_page(GTK_NOTEBOOK(results->widget), page, gtk_label_new(title));
}

static void results_free(void *data) {
    ResultsPane *results = data;
    g_bytes_unref(results->csv);
    for (Picture picture = 0; picture < PICTURE_COUNT; picture++)
        g_bytes_unref(results->pictures[picture].png);
    g_free(results);
}

ResultsPane *results_new(void) {
    ResultsPane *results = g_new0(ResultsPane, 1);
    results->report = code_view_new_for_output();
    results->assembly = code_view_new_for_output();
    results->outdated =
        g_object_new(GTK_TYPE_LABEL, "label",
                     SAY("Resultados desatualizados: o texto mudou. F5 executa de novo.",
                         "Outdated results: the text has changed. F5 runs it again."),
                     "xalign", 0.0, "wrap", TRUE, "css-classes",
                     (const char *[]){"outdated", "zoomed", NULL}, NULL);
    results->widget = g_object_new(GTK_TYPE_NOTEBOOK, "show-border", FALSE, "scrollable", TRUE,
                                   "vexpand", TRUE, NULL);
    g_object_set_data_full(G_OBJECT(results->widget), "owner", results, results_free);
    add_tab(results, code_view_scrolled(results->report), SAY("Relatório", "Report"));
    add_tab(results, picture_tab_new(&results->pictures[PICTURE_PLOT]), SAY("Gráficos", "Plots"));
    add_tab(results, picture_tab_new(&results->pictures[PICTURE_DIAGRAM]),
            SAY("Diagrama", "Diagram"));
    add_tab(results, code_view_scrolled(results->assembly), "Assembly");
    return results;
}
