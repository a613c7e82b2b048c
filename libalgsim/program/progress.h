/* Progress on standard error, for work that takes over a second: a bar on a terminal or, under
 * ALGSIM_PROGRESS=lines, lines such as "progresso 0.42" for another program to read. */
#ifndef PROGRAM_PROGRESS_H
#define PROGRAM_PROGRESS_H

#include <pthread.h>
#include <stdbool.h>

typedef enum ProgressStyle { PROGRESS_NONE, PROGRESS_BAR, PROGRESS_LINES } ProgressStyle;

typedef struct Progress {
    ProgressStyle style;
    pthread_mutex_t lock;
    bool visible;
    int percent;
} Progress;

void progress_init(Progress *progress);
/* Milliseconds until the first or the next progress_show; -1 for never. */
int progress_delay(const Progress *progress, bool first);
/* Never waits for a thread that is writing. */
void progress_show(Progress *progress, double done);

/* Other output goes between these two, so that it does not run into the bar. */
void progress_pause(Progress *progress);
void progress_resume(Progress *progress);

#endif
