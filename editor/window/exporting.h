/* Saves the results that are on screen, as the run left them. */
#ifndef WINDOW_EXPORTING_H
#define WINDOW_EXPORTING_H

#include "window/editor.h"

void export_csv(Editor *editor);
void export_picture(Editor *editor);

#endif
