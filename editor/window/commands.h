/* What the user can ask of a window, by key, button or menu. */
#ifndef WINDOW_COMMANDS_H
#define WINDOW_COMMANDS_H

#include "window/editor.h"

/* Gives the window its actions, named win.*, and their keys. */
void commands_install(Editor *editor);
GtkWidget *commands_header_bar(void);

#endif
