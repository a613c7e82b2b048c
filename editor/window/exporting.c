#include "window/exporting.h"

#include "core/disk.h"
#include "window/dialogs.h"

/* It holds the window and the application, since the user may close them before it ends. */
typedef struct Export {
    GtkWindow *window;
    GtkLabel *status;
    GBytes *bytes;
    char *path;
} Export;

static void export_free(Export *export) {
    g_object_unref(export->window);
    g_object_unref(export->status);
    g_bytes_unref(export->bytes);
    g_free(export->path);
    g_free(export);
}

static void write_file(GTask *task, G_GNUC_UNUSED void *source, void *data,
                       G_GNUC_UNUSED GCancellable *cancellable) {
    const Export *export = data;
    GError *error = NULL;
    if (disk_write(export->path, g_bytes_get_data(export->bytes, NULL),
                   g_bytes_get_size(export->bytes), true, &error))
        g_task_return_boolean(task, TRUE);
    else
        g_task_return_error(task, error);
}

static void on_written(G_GNUC_UNUSED GObject *source, GAsyncResult *result, void *data) {
    Export *export = data;
    g_autoptr(GError) error = NULL;
    g_autofree char *name = g_filename_display_name(export->path);
    g_autofree char *done = g_strdup_printf(SAY("Exportado para %s", "Exported to %s"), name);
    if (g_task_propagate_boolean(G_TASK(result), &error))
        gtk_label_set_text(export->status, done);
    else
        dialog_tell_not_saved(export->window, export->path, error);
    export_free(export);
    g_application_release(g_application_get_default());
}

/* On another thread, since the CSV of a large sweep has gigabytes. */
static void on_name_chosen(const char *path, void *data) {
    Export *export = data;
    if (!path) {
        export_free(export);
        return;
    }
    export->path = g_strdup(path);
    g_application_hold(g_application_get_default());
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_written, export);
    g_task_set_task_data(task, export, NULL);
    g_task_run_in_thread(task, write_file);
}

static void begin(Editor *editor, GBytes *bytes, const char *extension) {
    const char *model = editor->document.name, *dot = strrchr(model, '.');
    g_autofree char *stem = dot ? g_strndup(model, (size_t)(dot - model)) : g_strdup(model);
    g_autofree char *name = g_strconcat(stem, extension, NULL);
    Export export = {g_object_ref(editor->window), g_object_ref(editor->status), g_bytes_ref(bytes),
                     NULL};
    dialog_choose_file(editor->window, editor->document.path, name, on_name_chosen,
                       g_memdup2(&export, sizeof export));
}

/* Not the model's bare name, which its own data file may well have. */
void export_csv(Editor *editor) {
    begin(editor, editor->results->csv, SAY("-resultados.csv", "-results.csv"));
}

void export_picture(Editor *editor) {
    GBytes *png = results_picture_in_front(editor->results);
    if (png)
        begin(editor, png, ".png");
    else
        dialog_tell(editor->window, SAY("Não há figura à vista", "No picture is in view"),
                    SAY("Execute o modelo e escolha a aba Gráficos ou Diagrama.",
                        "Run the model and choose the tab Plots or Diagram."));
}
