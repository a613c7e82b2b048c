/* Checks the text as it is typed, and compiles and simulates it on demand. */
#ifndef WINDOW_RUNNING_H
#define WINDOW_RUNNING_H

#include "window/editor.h"

void running_set_up(Editor *editor);
void running_tear_down(Editor *editor);
/* For another document: ends the run and forgets its results. */
void running_reset(Editor *editor);

void running_start(Editor *editor);
/* Runs, and then opens the animation in the browser. */
void running_animate(Editor *editor);
void running_stop(Editor *editor);

#endif
