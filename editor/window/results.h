/* The tabs that show a run: report, plots, diagram and assembly; and their export to files. */
#ifndef WINDOW_RESULTS_H
#define WINDOW_RESULTS_H

#include "core/build_folder.h"

#include <gtk/gtk.h>

typedef enum Tab { TAB_REPORT, TAB_PLOT, TAB_DIAGRAM, TAB_ASSEMBLY, TAB_COUNT } Tab;

typedef struct PictureTab {
    GtkStack *stack; /* of the picture and the note that stands for it */
    GtkPicture *picture;
    GtkLabel *note;
    GBytes *png; /* or NULL */
} PictureTab;

/* It is freed with its widget. */
typedef struct ResultsPane {
    GtkWidget *widget;
    GtkLabel *outdated; /* the mark, which the window lays out above the tabs */
    GtkTextView *report, *assembly;
    PictureTab pictures[PICTURE_COUNT];
    GBytes *csv; /* of the run on screen, or NULL */
} ResultsPane;

ResultsPane *results_new(void);
/* Empties every tab, and leaves the note in those of the report and the pictures. */
void results_clear(ResultsPane *results, const char *note);
void results_show_text(GtkTextView *view, const Transcript *transcript);
/* Takes the CSV and the pictures that a simulation left. `excuse` stands for a missing picture. */
void results_collect(ResultsPane *results, const BuildFolder *build, const char *excuse);

/* Shows or hides the mark that the text has changed since the run. */
void results_mark_outdated(ResultsPane *results, bool outdated);

void results_turn_to(ResultsPane *results, Tab tab);
/* Of the tab in front; NULL unless that shows a picture. */
GBytes *results_picture_in_front(const ResultsPane *results);

#endif
