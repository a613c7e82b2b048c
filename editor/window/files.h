/* The text's way in and out, such that none of it is lost: whatever would replace or close it asks
 * first, and a draft is kept for as long as it differs from its file. */
#ifndef WINDOW_FILES_H
#define WINDOW_FILES_H

#include "window/editor.h"

/* Loads the session's draft if it has one, and else the new model. */
void files_set_up(Editor *editor);
/* Brings the draft up to date now. */
void files_keep_draft(Editor *editor);
/* Does the deed once the text is saved or given up, and not if the user cancels. */
void files_protect(Editor *editor, Deed *deed);

/* Replaces the text without asking. */
void files_load(Editor *editor, const char *path);

void files_new(Editor *editor);
void files_open(Editor *editor);
void files_open_example(Editor *editor, const char *file);
void files_save(Editor *editor);
void files_save_as(Editor *editor);

#endif
