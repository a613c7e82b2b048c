#include "base/memory.h"

#include "base/language.h"
#include "base/stop_signals.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

enum { SECONDS_TO_SAVE = 5 };

void memory_exhausted(void) {
    fputs(TR(language_from_environment(), "erro: a memória acabou\n", "error: out of memory\n"),
          stderr);
    sigset_t blocked;
    pthread_sigmask(SIG_BLOCK, NULL, &blocked);
    if (sigismember(&blocked, SIGNAL_OUT_OF_MEMORY)) {
        kill(getpid(), SIGNAL_OUT_OF_MEMORY);
        sleep(SECONDS_TO_SAVE); /* no longer, since saving may need a lock that this thread holds */
    }
    /* Other threads are still running, so only the at_quick_exit handlers are safe. */
    quick_exit(1);
}

void *memory_zeroed(size_t count, size_t size) {
    void *block = calloc(count ? count : 1, size ? size : 1);
    if (!block) memory_exhausted();
    return block;
}

void *memory_resize(void *block, size_t count, size_t size) {
    block = reallocarray(block, count ? count : 1, size ? size : 1);
    if (!block) memory_exhausted();
    return block;
}

char *memory_vprintf(const char *format, va_list arguments) {
    char *text;
    if (vasprintf(&text, format, arguments) < 0) memory_exhausted();
    return text;
}

char *memory_printf(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = memory_vprintf(format, arguments);
    va_end(arguments);
    return text;
}
