#include "base/context.h"

#include "base/memory.h"

#include <setjmp.h>
#include <stdlib.h>

typedef struct Handler {
    jmp_buf resume;
    struct Handler *outer;
} Handler;

bool context_try(AlgSim *sim, void (*work)(AlgSim *sim, void *argument), void *argument) {
    Handler handler;
    handler.outer = sim->handler;
    sim->handler = &handler;
    if (setjmp(handler.resume)) {
        sim->handler = handler.outer;
        return false;
    }
    work(sim, argument);
    sim->handler = handler.outer;
    return true;
}

void context_rethrow(AlgSim *sim) { longjmp(sim->handler->resume, 1); }

void context_fail(AlgSim *sim, int line, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *cause = memory_vprintf(format, arguments);
    va_end(arguments);

    const char *file = sim->program && sim->program->file ? sim->program->file : "algsim";
    const char *error = TR(sim->language, "erro", "error");
    free(sim->failure);
    sim->failure = line > 0 ? memory_printf("%s:%d: %s: %s", file, line, error, cause)
                            : memory_printf("%s: %s: %s", file, error, cause);
    free(cause);
    context_rethrow(sim);
}
