/* Lays a window out, and takes it down. */
#ifndef WINDOW_WINDOW_H
#define WINDOW_WINDOW_H

#include "window/editor.h"

/* Takes the session, and shows its draft if it has one. */
Editor *window_open(GtkApplication *application, Session *session);
/* Closes every window without asking. Their unsaved text returns at the next start. */
void window_abandon_all(GtkApplication *application);

#endif
