#include "window/files.h"

#include "window/code_view.h"
#include "window/dialogs.h"
#include "window/resources.h"
#include "window/running.h"

enum { DRAFT_DELAY_MS = 500 };

static bool is_modified(const Editor *editor) {
    return gtk_text_buffer_get_modified(editor->buffer);
}

void files_keep_draft(Editor *editor) {
    g_clear_handle_id(&editor->draft_timer, g_source_remove);
    if (!is_modified(editor)) {
        session_drop_draft(editor->session);
        return;
    }
    g_autofree char *text = editor_text(editor);
    g_autoptr(GError) error = NULL;
    if (session_keep_draft(editor->session, &editor->document, text, &error)) return;
    g_autofree char *warning =
        g_strdup_printf(SAY("Salve o seu trabalho: a cópia de segurança falhou. %s",
                            "Save your work: the safety copy failed. %s"),
                        error->message);
    gtk_label_set_text(editor->status, warning);
}

static gboolean on_draft_due(void *editor) {
    files_keep_draft(editor);
    return G_SOURCE_REMOVE;
}

/* The timer is never put off, so steady typing is kept too. */
static void on_text_changed(Editor *editor) {
    if (!editor->draft_timer)
        editor->draft_timer = g_timeout_add(DRAFT_DELAY_MS, on_draft_due, editor);
}

static void show_title(Editor *editor) {
    g_autofree char *title =
        g_strconcat(is_modified(editor) ? "• " : "", editor->document.name, " — algSim", NULL);
    gtk_window_set_title(editor->window, title);
}

static void set_modified(Editor *editor, bool modified) {
    gtk_text_buffer_set_modified(editor->buffer, modified);
    files_keep_draft(editor);
    show_title(editor);
}

/* Takes the document. */
static void show_document(Editor *editor, Document document, const char *text, bool modified) {
    document_clear(&editor->document);
    editor->document = document;
    running_reset(editor);
    code_view_load(editor->view, text);
    set_modified(editor, modified);
    gtk_widget_grab_focus(GTK_WIDGET(editor->view));
}

static void carry_on(Editor *editor) {
    Deed *deed = editor->pending;
    editor->pending = NULL;
    if (deed) deed(editor);
}

static void save_to(const char *path, void *data) {
    Editor *editor = data;
    g_autofree char *text = editor_text(editor);
    g_autoptr(GError) error = NULL;
    if (path && document_save(&editor->document, path, text, &error)) {
        set_modified(editor, false);
        if (!editor->runner.job) gtk_label_set_text(editor->status, "");
        carry_on(editor);
        return;
    }
    editor->pending = NULL;
    if (path) dialog_tell_not_saved(editor->window, path, error);
}

/* The dialog has asked before replacing the name as typed, but about no other. */
static void on_name_chosen(const char *path, void *editor) {
    g_autofree char *full =
        path && !strchr(strrchr(path, '/'), '.') ? g_strconcat(path, ".alg", NULL) : NULL;
    save_to(full && !g_file_test(full, G_FILE_TEST_EXISTS) ? full : path, editor);
}

void files_save_as(Editor *editor) {
    dialog_choose_file(editor->window, editor->document.path, editor->document.name, on_name_chosen,
                       editor);
}

static void on_conflict_answer(Answer answer, void *data) {
    Editor *editor = data;
    if (answer == ANSWER_SAFE)
        files_save_as(editor);
    else
        save_to(answer == ANSWER_DESTRUCTIVE ? editor->document.path : NULL, editor);
}

void files_save(Editor *editor) {
    Question conflict = {
        SAY("O arquivo mudou no disco", "The file has changed on disk"),
        SAY("Outro programa ou outra janela o alterou depois que você o abriu. Substituí-lo apaga "
            "essas mudanças.",
            "Another program or window changed it after you opened it. Replacing it erases those "
            "changes."),
        SAY("S_ubstituir", "_Replace"), SAY("_Salvar como…", "_Save as…")};
    if (!editor->document.path)
        files_save_as(editor);
    else if (document_changed_on_disk(&editor->document))
        dialog_ask(editor->window, conflict, on_conflict_answer, editor);
    else
        save_to(editor->document.path, editor);
}

static void on_unsaved_answer(Answer answer, void *editor) {
    switch (answer) {
    case ANSWER_SAFE: files_save(editor); break;
    case ANSWER_DESTRUCTIVE: carry_on(editor); break;
    case ANSWER_CANCEL: ((Editor *)editor)->pending = NULL; break;
    }
}

void files_protect(Editor *editor, Deed *deed) {
    if (editor->pending) return; /* the question is already on screen */
    editor->pending = deed;
    if (!is_modified(editor)) {
        carry_on(editor);
        return;
    }
    g_autofree char *heading = g_strdup_printf(
        SAY("Salvar as mudanças em “%s”?", "Save the changes to “%s”?"), editor->document.name);
    dialog_ask(
        editor->window,
        (Question){heading,
                   SAY("O que não for salvo será perdido.", "What is not saved will be lost."),
                   SAY("_Descartar", "_Discard"), SAY("_Salvar", "_Save")},
        on_unsaved_answer, editor);
}

void files_load(Editor *editor, const char *path) {
    Document document = {0};
    g_autoptr(GError) error = NULL;
    g_autofree char *text = document_open(&document, path, &error);
    if (text) {
        show_document(editor, document, text, false);
        return;
    }
    g_autofree char *name = g_filename_display_basename(path);
    g_autofree char *heading =
        g_strdup_printf(SAY("Não foi possível abrir “%s”", "“%s” could not be opened"), name);
    dialog_tell(editor->window, heading, error->message);
}

static void on_file_chosen(const char *path, void *editor) {
    if (path) files_load(editor, path);
}

static void choose_and_load(Editor *editor) {
    dialog_choose_file(editor->window, editor->document.path, NULL, on_file_chosen, editor);
}

static void load_new(Editor *editor) {
    show_document(editor, (Document){.name = g_strdup(SAY("novo.alg", "new.alg"))},
                  resources_new_model(), false);
}

static void load_example(Editor *editor) {
    show_document(editor, (Document){.name = g_strdup(editor->example)},
                  resources_example(editor->example), false);
}

void files_new(Editor *editor) { files_protect(editor, load_new); }

void files_open(Editor *editor) { files_protect(editor, choose_and_load); }

void files_open_example(Editor *editor, const char *file) {
    g_free(editor->example);
    editor->example = g_strdup(file);
    files_protect(editor, load_example);
}

void files_set_up(Editor *editor) {
    Document document = {0};
    g_autofree char *draft = session_read_draft(editor->session, &document);
    if (draft) {
        show_document(editor, document, draft, true);
        gtk_label_set_text(
            editor->status,
            SAY("Este texto foi recuperado: o editor fechou antes que ele fosse salvo.",
                "This text was recovered: the editor closed before it was saved."));
    } else {
        load_new(editor);
    }
    g_signal_connect_swapped(editor->buffer, "changed", G_CALLBACK(on_text_changed), editor);
    g_signal_connect_swapped(editor->buffer, "modified-changed", G_CALLBACK(show_title), editor);
}
