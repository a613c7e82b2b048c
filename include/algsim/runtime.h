/* What the language itself needs at run time: texts, arrays, escreva and failed checks. Texts and
 * arrays belong to the thread that made them, and whatever is left is freed with its variables. */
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
    ALGSIM_ELEMENT_TEXT
} AlgSimElement;

/* Its elements are zero, false or empty. */
AlgSimArray *algsim_array_new(AlgSim *sim, AlgSimElement element, const int64_t *lengths, int rank,
                              int line);
/* These accept NULL. The original of a copy may belong to another thread. */
AlgSimArray *algsim_array_copy(AlgSim *sim, const AlgSimArray *array);
void algsim_array_release(AlgSimArray *array);

/* escreva. `layout` has a letter for each value: i, r, l or t for an integer, real, logical or
 * text. After it, w means that the next word is its width, and p that the next is its number of
 * decimal places. Takes over the texts. */
void algsim_write(AlgSim *sim, const char *layout, const AlgSimWord *words, int line);

#endif
