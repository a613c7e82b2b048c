#include "program/progress.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FIRST_DELAY_MS = 1000, DELAY_MS = 200 };
static const char FULL[] = "##############################";
enum { CELLS = sizeof FULL - 1, BAR_WIDTH = CELLS + sizeof "[] 100%" - 1 };

void progress_init(Progress *progress) {
    const char *style = getenv("ALGSIM_PROGRESS");
    *progress = (Progress){.lock = PTHREAD_MUTEX_INITIALIZER, .percent = -1};
    if (isatty(STDERR_FILENO)) progress->style = PROGRESS_BAR;
    if (style && strcmp(style, "lines") == 0) progress->style = PROGRESS_LINES;
}

int progress_delay(const Progress *progress, bool first) {
    if (progress->style == PROGRESS_NONE) return -1;
    return first && progress->style == PROGRESS_BAR ? FIRST_DELAY_MS : DELAY_MS;
}

void progress_show(Progress *progress, double done) {
    if (pthread_mutex_trylock(&progress->lock)) return;
    int percent = (int)(100 * fmin(fmax(done, 0), 1));
    if (progress->style == PROGRESS_BAR) {
        fprintf(stderr, "\r[%-*.*s] %3d%%", CELLS, percent * CELLS / 100, FULL, percent);
        progress->visible = true;
    } else if (percent != progress->percent) {
        fprintf(stderr, "progresso %.2f\n", percent / 100.0);
    }
    progress->percent = percent;
    pthread_mutex_unlock(&progress->lock);
}

void progress_pause(Progress *progress) {
    pthread_mutex_lock(&progress->lock);
    if (progress->visible) fprintf(stderr, "\r%*s\r", BAR_WIDTH, "");
    progress->visible = false;
}

void progress_resume(Progress *progress) { pthread_mutex_unlock(&progress->lock); }
