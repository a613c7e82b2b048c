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
    ALGSIM_FAULT_UNDECLARED, /* detail: the variable's name, a C string */
    ALGSIM_FAULT_NO_RESULT
} AlgSimFault;
_Noreturn void algsim_fault(AlgSim *sim, AlgSimFault fault, int line, AlgSimWord detail,
                            AlgSimWord other_detail);

/* Mathematics that fails where it has no answer. */
int64_t algsim_power_integer(AlgSim *sim, int64_t base, int64_t exponent, int line);
double algsim_power(AlgSim *sim, double base, double exponent, int line);
double algsim_exp(AlgSim *sim, double x, int line);
double algsim_log(AlgSim *sim, double x, int line);

/* A text is the address of UTF-8 characters that end in a zero and follow an AlgSimTextHead. NULL
 * is the empty text. A function borrows its texts unless it says that it takes one over, and the
 * caller owns a text that is returned. */
typedef const char *AlgSimText;
typedef struct AlgSimTextHead {
    int64_t references; /* ALGSIM_LITERAL for a text that is never freed */
    int64_t length;     /* in bytes */
} AlgSimTextHead;
#define ALGSIM_LITERAL (-1)

AlgSimText algsim_text_from(AlgSim *sim, const char *characters);
/* A C string that lasts as long as the text does. */
const char *algsim_text_characters(AlgSimText text);
void algsim_text_retain(AlgSimText text);
void algsim_text_release(AlgSimText text);
/* Takes over `left`, and grows it in place if nobody else holds it. */
AlgSimText algsim_text_join(AlgSim *sim, AlgSimText left, AlgSimText right, int line);
/* Negative, zero or positive, by code points. */
int64_t algsim_text_compare(AlgSimText left, AlgSimText right);
/* In characters. */
int64_t algsim_text_length(AlgSimText text);

/* An array is this head followed by its items, `stride` bytes each. An item of an array of several
 * dimensions is itself an array, so the head of dimension d (from 0) is array[d]. */
typedef struct AlgSimArray {
    int64_t length;
    int64_t stride;
} AlgSimArray;
typedef enum AlgSimElement {
    ALGSIM_ELEMENT_WORD,
    ALGSIM_ELEMENT_BYTE, /* logicals */
    ALGSIM_ELEMENT_TEXT
} AlgSimElement;

/* Its elements are zero, false or empty. */
AlgSimArray *algsim_array_new(AlgSim *sim, AlgSimElement element, const int64_t *lengths, int rank,
                              int line);
/* A copy of an array, or of a row of one. */
AlgSimArray *algsim_array_copy(AlgSim *sim, const AlgSimArray *array, AlgSimElement element,
                               int rank, int line);
/* Accepts NULL. */
void algsim_array_release(AlgSimArray *array);
/* Fails unless a list of `count` values fits the array exactly. */
void algsim_array_expect(AlgSim *sim, const AlgSimArray *array, int64_t count, int line);

/* escreva. `layout` has a letter for each value: i, r, l or t for an integer, real, logical or
 * text. After it, w means that the next word is its width, and p that the next is its number of
 * decimal places. Takes over the texts. */
void algsim_write(AlgSim *sim, const char *layout, const AlgSimWord *words, int line);

#endif
