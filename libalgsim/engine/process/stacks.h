/* Where processes run. A few stacks are carved from the thread's own, and each is shared by many
 * processes: the live part of one that waits is copied away only when another needs the stack. */
#ifndef ENGINE_PROCESS_STACKS_H
#define ENGINE_PROCESS_STACKS_H

#include "engine/state.h"

enum { STACK_COUNT = 32, STACK_SIZE_CLASSES = 64 };

typedef struct Stack {
    char *top, *limit;
    char *pointer;     /* of the resident, while it waits */
    Process *resident; /* whose frames are on it; or NULL */
} Stack;

typedef struct Stacks {
    Stack shared[STACK_COUNT];
    uint64_t vacant; /* a bit for each that has no resident */
    unsigned count, turn;
    char *scheduler; /* its stack pointer, while a process runs */
    char *scheduler_limit;
    Pool copies[STACK_SIZE_CLASSES];
} Stacks;

void stacks_init(Engine *engine, Stacks *stacks);
/* Gives the process room for this many bytes in `saved`, dropping what was there. */
void stacks_reserve(Engine *engine, Stacks *stacks, Process *process, size_t size);
/* Makes the process the resident of its stack. */
void stacks_move_in(Engine *engine, Stacks *stacks, Stack *stack, Process *process);
/* For a process that has ended. Its `saved` stays, for the next to use its place. */
static inline void stacks_move_out(Stacks *stacks, unsigned stack) {
    stacks->shared[stack].resident = NULL;
    stacks->vacant |= UINT64_C(1) << stack;
}

/* The stack for a process about to start. When all are taken, the first half are left alone: the
 * processes that started first tend to be the ones that run most. */
static inline uint8_t stacks_choose(Stacks *stacks) {
    if (stacks->vacant) return (uint8_t)__builtin_ctzll(stacks->vacant);
    return (uint8_t)(stacks->count - 1 - (stacks->turn++ & (stacks->count - 1) / 2));
}

/* For when the run ends with processes unfinished. */
void stacks_abandon(Stacks *stacks);

/* In switch.S. Each saves the caller's stack pointer in `from`, and returns the result that is
 * given by whoever switches back to it; a process that ends gives the scheduler 0. */
int64_t stack_start(char **from, char *top, void (*body)(AlgSim *, const AlgSimWord *), AlgSim *sim,
                    const AlgSimWord *arguments);
int64_t stack_switch(char **from, char *to, int64_t result);
double stack_switch_real(char **from, char *to, int64_t result);

/* For a function whose frame may be suspended: ThreadSanitizer expects calls to return in order. */
#define SUSPENDS __attribute__((no_sanitize("thread")))

#endif
