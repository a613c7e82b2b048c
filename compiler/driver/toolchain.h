/* The assembler and the linker. What passes between them is in a temporary folder, which a process
 * of its own removes, so however a compilation ends it leaves nothing behind. */
#ifndef DRIVER_TOOLCHAIN_H
#define DRIVER_TOOLCHAIN_H

#include "base/arena.h"
#include "driver/options.h"

#include <stdio.h>
#include <sys/types.h>

typedef struct Toolchain {
    const CompilerOptions *options;
    const char *assembly, *object, *runtime, *executable; /* paths in the folder */
    pid_t cleaner;
    int to_cleaner; /* a pipe; the folder goes when it closes, which exec does too */
} Toolchain;

/* All return false, or NULL, after they have reported why. */
bool toolchain_open(Toolchain *tools, const CompilerOptions *options, Arena *arena);
/* One of the paths above, for writing. */
FILE *toolchain_create(const Toolchain *tools, const char *path);
bool toolchain_finish(const Toolchain *tools, FILE *file);
bool toolchain_assemble(const Toolchain *tools);
bool toolchain_link(const Toolchain *tools);
/* Becomes the executable, and so returns only if that could not start. */
bool toolchain_execute(const Toolchain *tools, char **arguments);
void toolchain_close(Toolchain *tools);

#endif
