/* What the text of one cell can mean: a number, a name, or a few words in a message. */
#ifndef DATA_CELL_H
#define DATA_CELL_H

#include <stdbool.h>

typedef enum DecimalMark { DECIMAL_POINT = 1, DECIMAL_COMMA = 2, DECIMAL_EITHER = 3 } DecimalMark;

/* Reads the cell with one decimal mark; the other, or a space, may group thousands. The value may
 * overflow to an infinity, and is not worked out when `value` is NULL. */
bool cell_number(const char *text, DecimalMark mark, double *value);
/* The marks under which it is a number: none for text, both for "12" and for "1.234". */
unsigned cell_marks(const char *text);

static inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
/* Any byte of a character beyond ASCII counts as one. */
static inline bool is_letter(char c) { return c < 0 || ((c | ' ') >= 'a' && (c | ' ') <= 'z'); }

/* A short word in lower case, without its accents. One that does not fit is empty. */
typedef struct CellWord {
    char text[16];
} CellWord;
/* Reads the letters at *at and moves past them. Unlike cell_fold, it is fit for every row. */
CellWord cell_word(const char **at);

bool cell_is_utf8(const char *text);
/* Without case or accents, and with one underscore for each run of spaces and underscores. To be
 * freed; NULL where the text is not UTF-8. */
char *cell_fold(const char *text);

/* The start of the text, fit for a terminal. */
typedef struct Excerpt {
    char text[64];
} Excerpt;
Excerpt cell_excerpt(const char *text);

#endif
