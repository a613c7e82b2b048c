/* What the libFuzzer harnesses share. Each gives one of algSim's readers arbitrary bytes, which it
 * may accept or refuse, but not crash, leak or hang on. */
#ifndef FUZZ_FUZZ_H
#define FUZZ_FUZZ_H

#include "algsim.h"

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* A small model with a parameter of each type, a measure and some text. */
extern const AlgSimProgram fuzz_program;

/* The path of a file in memory that holds these bytes until the next call. */
char *fuzz_file(const void *bytes, size_t size);

#endif
