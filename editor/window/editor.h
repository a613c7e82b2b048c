/* One window and its document. window.c builds it; files.c and running.c make it work. */
#ifndef WINDOW_EDITOR_H
#define WINDOW_EDITOR_H

#include "core/build_folder.h"
#include "core/session.h"
#include "window/fields.h"
#include "window/problem_list.h"
#include "window/results.h"
#include "window/search_bar.h"

typedef struct Editor Editor;
typedef void Deed(Editor *editor);

struct Editor {
    GtkWindow *window;
    GtkTextView *view;
    GtkTextBuffer *buffer;
    SearchBar *search_bar;
    ProblemList *problems;
    Fields *fields;
    ResultsPane *results;
    GtkLabel *status;
    GtkProgressBar *progress;

    Session *session;
    Document document;
    guint draft_timer;
    Deed *pending; /* waits for the text to be saved or given up */
    char *example; /* the one that `pending` opens */

    BuildFolder checker, runner;
    guint check_timer, progress_timer;
    gint64 run_start; /* microseconds */
    uint64_t output_shown;
    char *text_run; /* that gave the results on screen; or NULL */
};

static inline char *editor_text(const Editor *editor) {
    char *text;
    g_object_get(editor->buffer, "text", &text, NULL);
    return text;
}

#endif
