#include "engine/process/stacks.h"

#include "engine/process/process.h"

#include "base/sanitizer.h"

/* What the library's own calls may need below a limit, as below AlgSimHead.stack_limit. */
enum { HEADROOM = 256 << 10, SMALLEST_STACK = 2 * HEADROOM, ROOMY_STACK = 7 << 20 };
/* Copies come in steps of 16 bytes up to here, and then in powers of two. */
enum { FINE_CLASSES = 32, FINE_STEP = 16 };

void stacks_init(Engine *engine, Stacks *stacks) {
    AlgSimHead *head = &engine->sim->head;
    char *here = __builtin_frame_address(0);
    size_t room = (size_t)(here - head->stack_limit);
    stacks->count = STACK_COUNT;
    while (stacks->count > 1 && room / (stacks->count + 1) < ROOMY_STACK) stacks->count /= 2;
    size_t size = room / (stacks->count + 1);
    if (!head->stack_limit || here < head->stack_limit || size < SMALLEST_STACK)
        FAIL(engine->sim, 0, "não há pilha bastante para os processos",
             "there is not enough stack for the processes");
    /* An odd number of cache lines apart, so that the tops do not compete for one cache set. */
    size = (size & ~(size_t)4095) - 4096 + 448;
    char *top = here - ((uintptr_t)here & 63);
    stacks->vacant = (UINT64_C(1) << stacks->count) - 1;
    head->stack_limit = stacks->scheduler_limit = top - size + HEADROOM;
    for (Stack *stack = stacks->shared; stack < stacks->shared + stacks->count; stack++) {
        top -= size;
        *stack = (Stack){.top = top, .limit = top - size + HEADROOM};
    }
}

static size_t class_size(size_t size_class) {
    return size_class <= FINE_CLASSES
               ? size_class * FINE_STEP
               : (size_t)FINE_CLASSES * FINE_STEP << (size_class - FINE_CLASSES);
}

void stacks_reserve(Engine *engine, Stacks *stacks, Process *process, size_t size) {
    if (size <= class_size(process->size_class)) return;
    if (process->size_class) pool_return(&stacks->copies[process->size_class], process->saved);
    size_t size_class =
        size <= class_size(FINE_CLASSES) ? (size + FINE_STEP - 1) / FINE_STEP : FINE_CLASSES;
    while (class_size(size_class) < size) size_class++;
    process->size_class = size_class % STACK_SIZE_CLASSES;
    process->saved = pool_take(&stacks->copies[size_class], &engine->arena, class_size(size_class));
}

/* AddressSanitizer's marks on C frames would outlive their removal. */
static size_t live_size(const Stack *stack) {
    size_t size = (size_t)(stack->top - stack->pointer);
    ASAN_UNPOISON_MEMORY_REGION(stack->pointer, size);
    return size;
}

void stacks_move_in(Engine *engine, Stacks *stacks, Stack *stack, Process *process) {
    Process *resident = stack->resident;
    stack->resident = process;
    stacks->vacant &= ~(UINT64_C(1) << process->stack);
    process->is_resident = true;
    if (resident) {
        resident->is_resident = false;
        resident->size = (uint32_t)live_size(stack);
        stacks_reserve(engine, stacks, resident, resident->size);
        memcpy(resident->saved, stack->pointer, resident->size);
    }
    stack->pointer = stack->top - process->size;
    if (process->size) memcpy(stack->pointer, process->saved, process->size);
}

void stacks_abandon(Stacks *stacks) {
    for (Stack *stack = stacks->shared; stack < stacks->shared + stacks->count; stack++)
        if (stack->resident) live_size(stack);
}
