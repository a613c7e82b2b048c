/* The types that every part of the interface shares. A `line` argument is the source line that an
 * error will name; 0 names none. A call that fails reports the error and does not return. */
#ifndef ALGSIM_TYPES_H
#define ALGSIM_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* One thread of a running program: its main part, or a replication. Starts with an AlgSimHead. */
typedef struct AlgSim AlgSim;

/* What generated code reads without a call. */
typedef struct AlgSimHead {
    void *variables;   /* this thread's copy of the program's variables */
    char *stack_limit; /* a frame below this address is runaway recursion */
} AlgSimHead;

/* An expression of the model. Integers and logicals (0 or 1) travel as doubles. */
typedef double (*AlgSimFunction)(AlgSim *sim);
typedef void (*AlgSimProcedure)(AlgSim *sim);

/* Any value of the language, as a variable, a process argument or a message holds it. */
typedef union AlgSimWord {
    int64_t integer;
    double real;
    void *pointer;
} AlgSimWord;

/* What a word owns, and so how it is copied to another thread. */
typedef enum AlgSimWordKind {
    ALGSIM_WORD_PLAIN,
    ALGSIM_WORD_TEXT,
    ALGSIM_WORD_ARRAY,
    ALGSIM_WORD_TEXT_ARRAY,
    ALGSIM_WORD_OBJECT /* an array, a record, a list or an actor, or NULL */
} AlgSimWordKind;

/* A declaration of the model: they are numbered from 0, in the order made. A `member` argument
 * beside one is 1 to n for an element of an array, and ALGSIM_WHOLE for all of it or a scalar. */
typedef int AlgSimName;
#define ALGSIM_NO_NAME (-1)
#define ALGSIM_WHOLE INT64_MIN

#endif
