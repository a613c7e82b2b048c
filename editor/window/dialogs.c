#include "window/dialogs.h"

typedef struct Reply {
    Answered *on_answer;
    FileChosen *on_choice;
    void *listener;
} Reply;

/* GTK holds the dialog until its event is over, and by then the answer may have closed the parent.
 */
static void dismiss(GtkWindow *dialog) {
    gtk_widget_set_visible(GTK_WIDGET(dialog), FALSE);
    gtk_window_set_transient_for(dialog, NULL);
    gtk_window_destroy(dialog);
}

static void on_message_response(GtkWindow *dialog, int response, Reply *reply) {
    Reply kept = *reply;
    dismiss(dialog);
    if (kept.on_answer)
        kept.on_answer(response < 0 ? ANSWER_CANCEL : (Answer)response, kept.listener);
}

static void free_reply(void *reply, G_GNUC_UNUSED GClosure *closure) { g_free(reply); }

static void await_reply(void *dialog, GCallback on_response, Reply reply) {
    g_signal_connect_data(dialog, "response", on_response, g_memdup2(&reply, sizeof reply),
                          free_reply, 0);
}

static GtkDialog *message_new(GtkWindow *parent, const char *heading, const char *detail) {
    GtkWidget *dialog =
        gtk_message_dialog_new(parent, GTK_DIALOG_MODAL | GTK_DIALOG_DESTROY_WITH_PARENT,
                               GTK_MESSAGE_OTHER, GTK_BUTTONS_NONE, "%s", heading);
    gtk_message_dialog_format_secondary_text(GTK_MESSAGE_DIALOG(dialog), "%s", detail);
    return GTK_DIALOG(dialog);
}

static void show_message(GtkDialog *dialog, const char *default_label, Reply reply) {
    GtkWidget *button = gtk_dialog_add_button(dialog, default_label, ANSWER_SAFE);
    gtk_dialog_set_default_response(dialog, ANSWER_SAFE);
    gtk_window_set_focus(GTK_WINDOW(dialog), button);
    await_reply(dialog, G_CALLBACK(on_message_response), reply);
    gtk_window_present(GTK_WINDOW(dialog));
}

void dialog_tell(GtkWindow *parent, const char *heading, const char *detail) {
    show_message(message_new(parent, heading, detail), "_OK", (Reply){0});
}

void dialog_tell_not_saved(GtkWindow *parent, const char *path, const GError *error) {
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *heading =
        g_strdup_printf(SAY("“%s” não foi salvo", "“%s” was not saved"), name);
    dialog_tell(parent, heading, error->message);
}

void dialog_ask(GtkWindow *parent, Question question, Answered *on_answer, void *listener) {
    GtkDialog *dialog = message_new(parent, question.heading, question.detail);
    gtk_dialog_add_button(dialog, SAY("_Cancelar", "_Cancel"), ANSWER_CANCEL);
    gtk_widget_add_css_class(
        gtk_dialog_add_button(dialog, question.destructive, ANSWER_DESTRUCTIVE),
        "destructive-action");
    show_message(dialog, question.safe, (Reply){.on_answer = on_answer, .listener = listener});
}

static void on_file_response(GtkFileChooser *chooser, int response, Reply *reply) {
    g_autoptr(GFile) file =
        response == GTK_RESPONSE_ACCEPT ? gtk_file_chooser_get_file(chooser) : NULL;
    Reply kept = *reply;
    dismiss(GTK_WINDOW(chooser));
    kept.on_choice(file ? g_file_peek_path(file) : NULL, kept.listener);
}

static void add_filter(GtkFileChooser *chooser, const char *name, const char *pattern) {
    g_autoptr(GtkFileFilter) filter = gtk_file_filter_new();
    gtk_file_filter_set_name(filter, name);
    gtk_file_filter_add_pattern(filter, pattern);
    gtk_file_chooser_add_filter(chooser, filter);
}

void dialog_choose_file(GtkWindow *parent, const char *near, const char *name,
                        FileChosen *on_choice, void *listener) {
    GtkWidget *dialog = gtk_file_chooser_dialog_new(
        name ? SAY("Salvar como", "Save as") : SAY("Abrir um modelo", "Open a model"), parent,
        name ? GTK_FILE_CHOOSER_ACTION_SAVE : GTK_FILE_CHOOSER_ACTION_OPEN,
        SAY("_Cancelar", "_Cancel"), GTK_RESPONSE_CANCEL,
        name ? SAY("_Salvar", "_Save") : SAY("_Abrir", "_Open"), GTK_RESPONSE_ACCEPT, NULL);
    g_object_set(dialog, "modal", TRUE, "destroy-with-parent", TRUE, NULL);
    gtk_window_set_default_size(GTK_WINDOW(dialog), 900, 560);
    gtk_dialog_set_default_response(GTK_DIALOG(dialog), GTK_RESPONSE_ACCEPT);

    GtkFileChooser *chooser = GTK_FILE_CHOOSER(dialog);
    g_autofree char *folder = near ? g_path_get_dirname(near) : g_strdup(g_get_home_dir());
    g_autoptr(GFile) start = g_file_new_for_path(folder);
    gtk_file_chooser_set_current_folder(chooser, start, NULL);
    if (name) {
        gtk_file_chooser_set_current_name(chooser, name);
    } else {
        add_filter(chooser, SAY("Modelos algSim", "algSim models"), "*.[aA][lL][gG]");
        add_filter(chooser, SAY("Todos os arquivos", "All files"), "*");
    }
    await_reply(dialog, G_CALLBACK(on_file_response),
                (Reply){.on_choice = on_choice, .listener = listener});
    gtk_window_present(GTK_WINDOW(dialog));
}

static void on_page_shown(GObject *parent, GAsyncResult *result, void *data) {
    g_autofree char *uri = data;
    g_autoptr(GError) error = NULL;
    if (gtk_show_uri_full_finish(GTK_WINDOW(parent), result, &error)) return;
    g_autofree char *detail = g_strdup_printf("%s\n\n%s", error->message, uri);
    if (gtk_widget_get_visible(GTK_WIDGET(parent)))
        dialog_tell(GTK_WINDOW(parent),
                    SAY("Não foi possível abrir um navegador", "A browser could not be opened"),
                    detail);
}

void dialog_show_page(GtkWindow *parent, const char *path) {
    char *uri = g_filename_to_uri(path, NULL, NULL);
    gtk_show_uri_full(parent, uri, GDK_CURRENT_TIME, NULL, on_page_shown, uri);
}
