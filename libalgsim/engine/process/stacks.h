/* Where processes run. A few stacks are carved from the thread's own, and each is shared by many
 * processes: the live part of one that waits is copied away only when another needs the stack. One
 * that ends stays on its stack, where the next to take its place in the pool starts at no cost. */
#ifndef ENGINE_PROCESS_STACKS_H
#define ENGINE_PROCESS_STACKS_H

#include "engine/state.h"

enum { STACK_COUNT = 32, STACK_SIZE_CLASSES = 64 };

typedef struct Stack {
    char *top, *limit;
    Process *resident; /* whose frames are on it */
} Stack;

typedef struct Stacks {
    Stack shared[STACK_COUNT];
    unsigned count, used, turn;
    char *scheduler; /* its stack pointer, while a process runs */
    Pool copies[STACK_SIZE_CLASSES];
} Stacks;

/* Copies come in steps of 16 bytes up to here, and then in powers of two. */
enum { STACK_FINE_CLASSES = 32, STACK_FINE_STEP = 16 };

static inline size_t stacks_class_size(size_t size_class) {
    return size_class <= STACK_FINE_CLASSES
               ? size_class * STACK_FINE_STEP
               : (size_t)STACK_FINE_CLASSES * STACK_FINE_STEP << (size_class - STACK_FINE_CLASSES);
}

static inline bool stacks_has_room(size_t size_class, size_t size) {
    return size <= stacks_class_size(size_class);
}

void stacks_init(Engine *engine, Stacks *stacks);
/* Gives the process room for this many bytes in `saved`, dropping what was there. */
void stacks_reserve(Engine *engine, Stacks *stacks, Process *process, size_t size);
/* Makes a process resident: a new one on any stack, and one that was evicted on its own. */
void stacks_move_in(Engine *engine, Stacks *stacks, Process *process);

/* For when the run ends with processes unfinished. */
void stacks_abandon(Stacks *stacks);

/* In switch.S. Each saves the caller's stack pointer in `from`, goes on from the one in `to`, which
 * may be the same place, and returns the result that is given by whoever switches back. Each side
 * keeps its own AlgSimHead.stack_limit. */
int64_t stack_switch(char **from, char **to, int64_t result, AlgSim *sim);
double stack_switch_real(char **from, char **to, int64_t result, AlgSim *sim);
/* The same, for the main loop, which is entered by a call and so must be left by a return. */
void stack_call(char **from, char **to, int64_t result, AlgSim *sim);
/* The last step of an operation that could have switched, and has not: it gives the result. */
int64_t stack_return(int64_t result);
double stack_return_real(int64_t result);
/* Calls the body of a process and then process_end, over and over. */
void stack_entry(void);

/* For a function whose frame may be suspended: ThreadSanitizer expects calls to return in order. */
#define SUSPENDS __attribute__((no_sanitize("thread")))

#endif
