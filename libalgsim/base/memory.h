/* Allocation that cannot fail: exhausted memory ends the process with a message and status 1. */
#ifndef BASE_MEMORY_H
#define BASE_MEMORY_H

#include <stdarg.h>
#include <stddef.h>

_Noreturn void memory_exhausted(void);
void *memory_zeroed(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
char *memory_printf(const char *format, ...) __attribute__((format(printf, 1, 2)));
char *memory_vprintf(const char *format, va_list arguments) __attribute__((format(printf, 1, 0)));

/* A growable array. Zeroed, it is empty; free(items) releases it unless an arena grew it. */
#define LIST(T)                                                                                    \
    struct {                                                                                       \
        T *items;                                                                                  \
        size_t count, room;                                                                        \
    }
#define LIST_ITEM_SIZE(list) sizeof(__typeof__(*(list).items))
#define LIST_PUSH(list, ...)                                                                       \
    do {                                                                                           \
        if ((list).count == (list).room) {                                                         \
            (list).room = (list).room ? 2 * (list).room : 4;                                       \
            (list).items = memory_resize((list).items, (list).room, LIST_ITEM_SIZE(list));         \
        }                                                                                          \
        (list).items[(list).count] = (__VA_ARGS__);                                                \
        (list).count++;                                                                            \
    } while (0)
#define LIST_APPEND(list, from, length)                                                            \
    do {                                                                                           \
        size_t added = (length);                                                                   \
        if ((list).count + added >= (list).room) {                                                 \
            (list).room = 2 * ((list).count + added) + 4;                                          \
            (list).items = memory_resize((list).items, (list).room, LIST_ITEM_SIZE(list));         \
        }                                                                                          \
        memcpy((list).items + (list).count, from, added * LIST_ITEM_SIZE(list));                   \
        (list).count += added;                                                                     \
    } while (0)
#define LIST_EACH(item, list)                                                                      \
    for (__typeof__(*(list).items) *item = (list).items,                                           \
                                   *item##_end = item ? item + (list).count : item;                \
         item != item##_end; item++)

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

#endif
