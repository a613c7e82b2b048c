/* The signals that ask a process to stop. */
#ifndef BASE_STOP_SIGNALS_H
#define BASE_STOP_SIGNALS_H

#include <signal.h>

/* A thread that has blocked this one sends it when its memory runs out, so that the thread which
 * awaits it may save what is finished. */
#define SIGNAL_OUT_OF_MEMORY SIGRTMAX

/* Blocks them in this thread, and returns the set. `before` gets the mask to restore. */
sigset_t stop_signals_block(sigset_t *before);

#endif
