/* One thread of a running program, and how it fails. Each layer hangs its state from here behind a
 * pointer that only it looks into, which is why the library needs no globals. */
#ifndef BASE_CONTEXT_H
#define BASE_CONTEXT_H

#include "algsim/program.h"
#include "base/language.h"

#include <stdio.h>

struct AlgSim {
    AlgSimHead head;
    const AlgSimProgram *program;
    Language language;
    FILE *output; /* where escreva goes */
    bool muted;   /* the engine sets it past the window, where escreva does nothing */
    double clock; /* what relogio() reads outside the engine: the window's end in a resultado, else
                     0 */

    struct Handler *handler;
    char *failure; /* after context_try returns false: "file:line: erro: ...", to be freed */

    struct ObjectHeap *heap;   /* runtime/: this thread's texts and objects */
    struct DataStore *data;    /* data/: shared by all threads */
    struct Draws *draws;       /* random/: the streams of algsim_draw */
    struct Model *describing;  /* model/: set while `describe` runs */
    struct Engine *engine;     /* engine/: set while a replication's events run */
    struct Launches *launches; /* engine/: the processes that the main program activated */
    struct Scenario *scenario; /* program/ and experiment/ */
};

/* Runs `work`, and returns false if it failed. Calls may nest. */
bool context_try(AlgSim *sim, void (*work)(AlgSim *sim, void *argument), void *argument);
_Noreturn void context_fail(AlgSim *sim, int line, const char *format, ...)
    __attribute__((format(printf, 3, 4), cold));
/* Passes sim->failure on to the enclosing context_try. */
_Noreturn void context_rethrow(AlgSim *sim);

#define FAIL(sim, line, portuguese, english, ...)                                                  \
    context_fail((sim), (line), TR((sim)->language, portuguese, english), ##__VA_ARGS__)

#endif
