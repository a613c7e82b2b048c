#include "engine/process/stacks.h"

#include "engine/process/process.h"

#include "base/sanitizer.h"

/* What the library's own calls may need below a limit, as below AlgSimHead.stack_limit. */
enum { HEADROOM = 256 << 10, SMALLEST_STACK = 2 * HEADROOM, ROOMY_STACK = 7 << 20 };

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
    head->stack_limit = top - size + HEADROOM;
    for (Stack *stack = stacks->shared; stack < stacks->shared + stacks->count; stack++) {
        top -= size;
        *stack = (Stack){.top = top, .limit = top - size + HEADROOM};
    }
}

void stacks_reserve(Engine *engine, Stacks *stacks, Process *process, size_t size) {
    if (stacks_has_room(process->size_class, size)) return;
    if (process->size_class) pool_return(&stacks->copies[process->size_class], process->saved);
    size_t size_class = size <= stacks_class_size(STACK_FINE_CLASSES)
                            ? (size + STACK_FINE_STEP - 1) / STACK_FINE_STEP
                            : STACK_FINE_CLASSES;
    while (stacks_class_size(size_class) < size) size_class++;
    process->size_class = (uint8_t)size_class;
    process->saved =
        pool_take(&stacks->copies[size_class], &engine->arena, stacks_class_size(size_class));
}

/* AddressSanitizer's marks on C frames would outlive their removal. */
static size_t live_size(const Stack *stack) {
    size_t size = (size_t)(stack->top - stack->resident->stack_pointer);
    ASAN_UNPOISON_MEMORY_REGION(stack->resident->stack_pointer, size);
    return size;
}

static bool has_frames(const Process *process) {
    return process->activity > ACTIVITY_NEW && process->activity != ACTIVITY_IN_MAILBOX;
}

static void evict(Engine *engine, Stacks *stacks, const Stack *stack) {
    Process *resident = stack->resident;
    resident->is_resident = false;
    size_t size = live_size(stack);
    if (!has_frames(resident)) return;
    stacks_reserve(engine, stacks, resident, size);
    memcpy(resident->saved, resident->stack_pointer, size);
}

static unsigned choose_stack(const Engine *engine, Stacks *stacks) {
    if (stacks->used < stacks->count) return stacks->used++;
    for (unsigned i = 0; engine->processes->pool.returned && i < stacks->count; i++)
        if (stacks->shared[i].resident->activity == ACTIVITY_ENDED) return i;
    /* The first half are left alone: the processes that started first tend to run most. */
    return stacks->count - 1 - (stacks->turn++ & (stacks->count - 1) / 2);
}

/* What stack_switch pops, as stack_entry reads it. */
typedef struct EntryFrame {
    char *stack_limit;
    AlgSim *sim;
    Process *process;
    void *other_registers[4];
    void (*resume_at)(void);
} EntryFrame;

/* With more sleepers than the cache holds, as in engine/prefetch.h: the top of the tree has the
 * next to wake, more or less, and the sooner one does, the more of its pointers are followed.
 * Inlined, since gcc drops a call that only prefetches. */
ALWAYS_INLINE void prefetch_sleepers(const EventList *events) {
    for (size_t node = 2; node < 16; node++) {
        EventKey key = events->tree[node];
        if (event_kind(key) != EVENT_WAKE || event_slot(key) == events->stale) continue;
        if (node >= 8) {
            events_prefetch(events, event_slot(key));
            continue;
        }
        const Process *process = events_owner(events, key);
        __builtin_prefetch(process);
        __builtin_prefetch(&process->activity);
        if (node < 4) __builtin_prefetch(process->saved);
    }
}

void stacks_move_in(Engine *engine, Stacks *stacks, Process *process) {
    enum { MOST_EVENTS_IN_CACHE = 1 << 13 };
    if (engine->events.used > MOST_EVENTS_IN_CACHE && link_is_empty(&engine->ready))
        prefetch_sleepers(&engine->events);
    if (!has_frames(process)) process->stack = (uint8_t)choose_stack(engine, stacks);
    Stack *stack = &stacks->shared[process->stack];
    if (stack->resident) evict(engine, stacks, stack);
    stack->resident = process;
    process->is_resident = true;
    if (has_frames(process)) {
        memcpy(process->stack_pointer, process->saved, live_size(stack));
        return;
    }
    EntryFrame *frame = (EntryFrame *)(void *)stack->top - 1;
    *frame = (EntryFrame){stack->limit, engine->sim, process, .resume_at = stack_entry};
    process->stack_pointer = (char *)frame;
}

void stacks_abandon(Stacks *stacks) {
    for (unsigned i = 0; i < stacks->used; i++) live_size(&stacks->shared[i]);
}
