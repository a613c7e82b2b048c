/* A private folder where a copy of the text is checked, compiled and run, one step at a time. This
 * is all that the editor knows of the command lines of algsimc and of a simulation. */
#ifndef CORE_WORKSHOP_H
#define CORE_WORKSHOP_H

#include "core/job.h"

#define WORKSHOP_SOURCE "programa.alg"
#define WORKSHOP_PROGRAM "programa"
#define WORKSHOP_CSV "results.csv"

typedef enum Step { STEP_CHECK, STEP_COMPILE, STEP_LIST, STEP_ASSEMBLY, STEP_SIMULATE } Step;

typedef enum Picture { PICTURE_PLOT, PICTURE_DIAGRAM, PICTURE_COUNT } Picture;

typedef struct PictureKind {
    const char *option, *file;
    const char *program, *package; /* what draws it */
} PictureKind;
extern const PictureKind picture_kinds[PICTURE_COUNT];
bool picture_can_be_drawn(Picture picture);

/* `job` is NULL when the step could not start. `errors` holds its messages either way. */
typedef void StepEnded(Step step, const Job *job, const char *errors, void *listener);

typedef struct Workshop {
    char *folder;
    StepEnded *on_end;
    void *listener;
    Step step;
    Job *job; /* NULL when idle */
} Workshop;

/* Abandons the step under way, empties the folder, and takes `first` on this text. */
void workshop_begin(Workshop *workshop, const char *text, Step first);
void workshop_take(Workshop *workshop, Step step);
/* STEP_SIMULATE, which leaves the pictures and WORKSHOP_CSV in the workshop. */
void workshop_simulate(Workshop *workshop, char *const *options, const char *data_folder);
void workshop_abandon(Workshop *workshop);

char *workshop_path(const Workshop *workshop, const char *file);

#endif
