/* Modal questions. None of them waits: the answer comes to a function. */
#ifndef WINDOW_DIALOGS_H
#define WINDOW_DIALOGS_H

#include "core/say.h"

#include <gtk/gtk.h>

typedef enum Answer { ANSWER_CANCEL, ANSWER_DESTRUCTIVE, ANSWER_SAFE } Answer;
typedef void Answered(Answer answer, void *listener);
/* `path` is NULL if the user gave up. */
typedef void FileChosen(const char *path, void *listener);

typedef struct Question {
    const char *heading, *detail;
    const char *destructive, *safe; /* labels; Enter takes the safe one, and Escape cancels */
} Question;

void dialog_tell(GtkWindow *parent, const char *heading, const char *detail);
void dialog_tell_not_saved(GtkWindow *parent, const char *path, const GError *error);
/* Opens an HTML file in the desktop's browser, or tells why it could not. */
void dialog_show_page(GtkWindow *parent, const char *path);
void dialog_ask(GtkWindow *parent, Question question, Answered *on_answer, void *listener);
/* Asks for a model to open or, given a `name` to suggest, for where to save. It starts in the
 * folder of the file `near`, if that is not NULL. */
void dialog_choose_file(GtkWindow *parent, const char *near, const char *name,
                        FileChosen *on_choice, void *listener);

#endif
