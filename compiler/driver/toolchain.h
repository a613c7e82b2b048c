/* The assembler and the linker. What passes between them is in files that exist only in memory, so
 * however a compilation ends it leaves nothing behind. */
#ifndef DRIVER_TOOLCHAIN_H
#define DRIVER_TOOLCHAIN_H

#include "driver/options.h"

/* Each returns a descriptor, or -1 after it has reported why not. */
int toolchain_new_file(const CompilerOptions *options, const char *name);
int toolchain_assemble(const CompilerOptions *options, int assembly);
int toolchain_link(const CompilerOptions *options, int object);

#endif
