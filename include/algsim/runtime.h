/* What the language itself needs at run time: texts, arrays, records, lists, escreva and failed
 * checks. Memory belongs to the thread that made it, and what is left is freed with its variables.
 */
#ifndef ALGSIM_RUNTIME_H
#define ALGSIM_RUNTIME_H

#include "algsim/types.h"

/* Checks that generated code makes itself. */
typedef enum AlgSimFault {
    ALGSIM_FAULT_OVERFLOW,
    ALGSIM_FAULT_ZERO_DIVISOR,
    ALGSIM_FAULT_INDEX, /* details: the index and the length */
    ALGSIM_FAULT_RECURSION,
    ALGSIM_FAULT_NEGATIVE_ROOT,
    ALGSIM_FAULT_NOT_INTEGER,
    ALGSIM_FAULT_ZERO_STEP,
    ALGSIM_FAULT_UNDECLARED, /* detail: the address of the variable's name */
    ALGSIM_FAULT_NO_RESULT
} AlgSimFault;
_Noreturn void algsim_fault(AlgSim *sim, AlgSimFault fault, int line, int64_t detail,
                            int64_t other_detail);

/* Mathematics that fails where it has no answer. */
int64_t algsim_power_integer(AlgSim *sim, int64_t base, int64_t exponent, int line);
double algsim_power(AlgSim *sim, double base, double exponent, int line);
double algsim_log(AlgSim *sim, double x, int line);
/* The index of a centre, semaphore or channel, given as a real. */
int64_t algsim_whole_index(AlgSim *sim, double index, int line);
/* Fails unless discreta has as many probabilities as values. */
void algsim_check_pairing(AlgSim *sim, int64_t values, int64_t chances, int line);

/* A text is the address of UTF-8 characters that end in a zero and follow an AlgSimTextHead. NULL
 * is the empty text. The caller owns a text that is returned. */
typedef const char *AlgSimText;
typedef struct AlgSimTextHead {
    int64_t references; /* ALGSIM_LITERAL for a text that is never freed */
    int64_t size;       /* in bytes */
    int64_t length;     /* in characters */
} AlgSimTextHead;
#define ALGSIM_LITERAL (-1)

/* How many characters so many bytes of UTF-8 hold. */
int64_t algsim_count_characters(const char *characters, size_t size);
AlgSimText algsim_text_from(AlgSim *sim, const char *characters);
/* A C string that lasts as long as the text does. */
const char *algsim_text_characters(AlgSimText text);
void algsim_text_retain(AlgSimText text);
void algsim_text_release(AlgSimText text);
/* These three take over their texts. `left` grows in place if nobody else holds it. */
AlgSimText algsim_text_join(AlgSim *sim, AlgSimText left, AlgSimText right, int line);
int64_t algsim_text_equal(AlgSimText left, AlgSimText right);
int64_t algsim_text_length(AlgSimText text); /* in characters */

/* An array is the length of each dimension, an int64_t each, and then its elements row by row. */
typedef struct AlgSimArray AlgSimArray;
#define ALGSIM_MOST_ELEMENTS (INT64_C(1) << 32) /* in all, and in any one dimension */
typedef enum AlgSimElement {
    ALGSIM_ELEMENT_WORD,
    ALGSIM_ELEMENT_BYTE, /* logicals */
    ALGSIM_ELEMENT_TEXT,
    ALGSIM_ELEMENT_OBJECT
} AlgSimElement;

/* Its elements are zero, false or empty. */
AlgSimArray *algsim_array_new(AlgSim *sim, AlgSimElement element, const int64_t *lengths, int rank,
                              int line);
/* These accept NULL. The original of a copy may belong to another thread. */
AlgSimArray *algsim_array_copy(AlgSim *sim, const AlgSimArray *array);
void algsim_array_release(AlgSimArray *array); /* not for one of objects */

/* Fails unless it has these lengths. */
void algsim_array_check(AlgSim *sim, const AlgSimArray *array, const int64_t *lengths, int line);

/* Arrays, records, lists and actors are objects. Each has one owner, except that an actor is shared
 * by all who refer to it. Nothing inside an object moves while it lives, a list's items aside. */
void *algsim_object_copy(AlgSim *sim, const void *object);
/* Keeps the object alive until one more release. These three accept NULL. */
void algsim_object_retain(void *object);
void algsim_object_release(AlgSim *sim, void *object);

/* Gives a record or a list the contents of another, which it takes over. */
void algsim_object_assign(AlgSim *sim, void *target, void *value, int64_t is_watched, int line);
/* Calls algsim_await_read on all of it. */
void algsim_object_read(AlgSim *sim, const void *object);

/* A record is its fields, a word each. */
typedef struct AlgSimLayout {
    int64_t field_count;
    const uint8_t *field_kinds; /* an AlgSimWordKind each; NULL when all are plain */
    int64_t centre;             /* the AlgSimName under which a type of actor is measured */
} AlgSimLayout;
/* Their fields are zero. */
AlgSimWord *algsim_record_new(AlgSim *sim, const AlgSimLayout *layout);
AlgSimWord *algsim_actor_new(AlgSim *sim, const AlgSimLayout *layout);

/* What generated code uses of a list. A change of its items is announced at `count`. */
typedef struct AlgSimList {
    AlgSimWord *items;
    int64_t count;
} AlgSimList;
AlgSimList *algsim_list_new(AlgSim *sim, AlgSimWordKind items);
/* An item is the bits of an AlgSimWord, and goes with what it owns. Positions count from 1. */
void algsim_list_append(AlgSim *sim, AlgSimList *list, int64_t item, int line);
void algsim_list_insert(AlgSim *sim, AlgSimList *list, int64_t item, int64_t position, int line);
int64_t algsim_list_remove(AlgSim *sim, AlgSimList *list, int64_t position, int line);
/* Calls algsim_await_read on its length, and on all of this item if there is one. */
void algsim_list_read(AlgSim *sim, const AlgSimList *list, int64_t position);
/* While the address of an item is in use, changing the list's length is an error. */
void algsim_list_lock(AlgSimList *list);
void algsim_list_unlock(AlgSim *sim, AlgSimList *list);

/* An atomic block with two branches is
 *
 *     again: algsim_atomic_begin(sim, 1, line);
 *     first branch;  algsim_atomic_commit(sim); goto done;
 *     failed: algsim_atomic_undo(sim);
 *     second branch; algsim_atomic_commit(sim); goto done;
 *     failed_too: algsim_atomic_retry(sim, line); goto again;
 *
 * A branch fails by algsim_atomic_fail, or by a nested block's algsim_atomic_retry, and its calls
 * then return as algsim_gave_up tells them. Reads are announced as for aguarde. */
void algsim_atomic_begin(AlgSim *sim, int64_t may_wait, int line);
void algsim_atomic_commit(AlgSim *sim);
void algsim_atomic_fail(AlgSim *sim);
void algsim_atomic_undo(AlgSim *sim);
void algsim_atomic_retry(AlgSim *sim, int line);
/* Comes before each store, and does nothing outside a block. Objects log their own changes. */
void algsim_atomic_log(AlgSim *sim, void *address, AlgSimElement element);
/* Calls algsim_variables_changed, once the change is final. */
void algsim_atomic_variables_changed(AlgSim *sim);

/* escreva. `layout` has a letter for each value: i, r, l or t for an integer, real, logical or
 * text. After it, w means that the next word is its width, and p that the next is its number of
 * decimal places. Takes over the texts. */
void algsim_write(AlgSim *sim, const char *layout, const AlgSimWord *words, int line);

#endif
