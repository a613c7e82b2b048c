/* A program run without a shell and without waiting. It never outlives the editor. */
#ifndef CORE_JOB_H
#define CORE_JOB_H

#include "core/transcript.h"

typedef struct Job Job;
typedef void JobEnded(Job *job, void *listener);

struct Job {
    Transcript output, errors; /* the second without its lines of progress */
    double progress;           /* from 0 to 1; negative until the program tells */
    bool succeeded, was_stopped;
    int signal; /* that ended it, or 0 */

    GSubprocess *process;
    GString *error_line;
    int awaited; /* among the process and its two pipes */
    guint kill_timer;
    JobEnded *on_end;
    void *listener;
};

/* `variables` are NAME=value, added to the environment. The job frees itself after on_end. */
Job *job_start(const char *const *command, const char *folder, const char *const *variables,
               JobEnded *on_end, void *listener, GError **error);
/* Asks first, so that a sweep can print the scenarios that it has finished; then insists. */
void job_stop(Job *job);
/* Kills the job, and on_end is not called. */
void job_abandon(Job *job);

#endif
