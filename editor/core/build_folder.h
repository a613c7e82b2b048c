/* A private folder where a copy of the text is checked, compiled and run, one step at a time. This
 * is all that the editor knows of the command lines of algsimc and of a simulation. */
#ifndef CORE_BUILD_FOLDER_H
#define CORE_BUILD_FOLDER_H

#include "core/job.h"

#define BUILD_SOURCE "programa.alg"
#define BUILD_PROGRAM "programa"
#define BUILD_CSV "results.csv"
#define BUILD_ANIMATION "animation.html"

typedef enum BuildStep {
    STEP_CHECK,
    STEP_COMPILE,
    STEP_LIST,
    STEP_ASSEMBLY,
    STEP_SIMULATE
} BuildStep;

typedef enum Picture { PICTURE_PLOT, PICTURE_DIAGRAM, PICTURE_COUNT } Picture;

typedef struct PictureKind {
    const char *option, *file;
    const char *program, *package; /* what draws it */
} PictureKind;
extern const PictureKind picture_kinds[PICTURE_COUNT];
bool picture_can_be_drawn(Picture picture);

/* `job` is NULL when the step could not start. `errors` holds its messages either way. */
typedef void StepEnded(BuildStep step, const Job *job, const char *errors, void *listener);

typedef struct BuildFolder {
    char *folder;
    StepEnded *on_end;
    void *listener;
    BuildStep step;
    bool animates; /* STEP_SIMULATE also leaves BUILD_ANIMATION */
    Job *job;      /* NULL when idle */
} BuildFolder;

/* Abandons the step under way, empties the folder, and takes `first` on this text. */
void build_folder_begin(BuildFolder *build, const char *text, BuildStep first);
void build_folder_take(BuildFolder *build, BuildStep step);
/* STEP_SIMULATE, which leaves the pictures and BUILD_CSV in the folder. */
void build_folder_simulate(BuildFolder *build, char *const *options, const char *data_folder);
void build_folder_abandon(BuildFolder *build);

char *build_folder_path(const BuildFolder *build, const char *file);

#endif
