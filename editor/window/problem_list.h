/* Errors and warnings: underlined in the program, and listed in rows that lead to them. */
#ifndef WINDOW_PROBLEM_LIST_H
#define WINDOW_PROBLEM_LIST_H

#include "core/problems.h"

#include <gtk/gtk.h>

/* It is freed with its widget. */
typedef struct ProblemList {
    GtkWidget *widget;
    GtkListBox *rows;
    GtkTextView *view;
    GtkTextTag *underlines[GRAVITY_NOTE];
    int last_visited;
} ProblemList;

ProblemList *problem_list_new(GtkTextView *view);
void problem_list_clear(ProblemList *list);
/* `errors` is a program's standard error. */
void problem_list_add(ProblemList *list, const char *errors);
void problem_list_visit_next(ProblemList *list);

#endif
