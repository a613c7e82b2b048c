#include "data/cell.h"

#include "base/memory.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum { MOST_DIGITS = 400, EXACT_DIGITS = 15, EXACT_POWER = 22, FAR_POWER = 100000 };

/* The value is digits x 10^power. It has no decimal mark, so strtod reads it in any locale. */
typedef struct Decimal {
    char digits[MOST_DIGITS + 16];
    int count, power;
    uint64_t whole; /* the digits as a number, while they fit */
} Decimal;

static inline bool skip(const char **at, const char *word) {
    if (**at != *word || strncmp(*at, word, strlen(word)) != 0) return false;
    *at += strlen(word);
    return true;
}

static int read_digits(const char **at, Decimal *number) {
    const char *text = *at;
    int before = number->count, count = 0;
    uint64_t whole = number->whole;
    for (; is_digit(text[count]) && before + count < MOST_DIGITS; count++) {
        number->digits[before + count] = text[count];
        whole = 10 * whole + (uint64_t)(text[count] - '0');
    }
    number->whole = whole;
    number->count += count;
    *at += count;
    return count;
}

/* True for a minus. */
static inline bool read_sign(const char **at) {
    return !skip(at, "+") && (skip(at, "-") || skip(at, "\u2212"));
}

static bool read_whole_part(const char **at, DecimalMark mark, Decimal *number) {
    const char *const groupers[] = {mark == DECIMAL_POINT ? "," : ".", " ", "\u00a0", "\u202f"};
    int leading = read_digits(at, number);
    if (**at == (mark == DECIMAL_POINT ? '.' : ',') || leading < 1 || leading > 3 ||
        number->digits[0] == '0')
        return true;
    for (size_t i = 0; **at && i < COUNT_OF(groupers) && number->count == leading; i++)
        while (skip(at, groupers[i]))
            if (read_digits(at, number) != 3) return false;
    /* Nobody groups thousands in 1.234E+05. */
    return number->count == leading || (**at != 'e' && **at != 'E');
}

static bool read_exponent(const char **at, Decimal *number) {
    if (!skip(at, "e") && !skip(at, "E")) return true;
    bool negative = read_sign(at);
    if (!is_digit(**at)) return false;
    int power = 0;
    for (; is_digit(**at); ++*at)
        if (power < FAR_POWER) power = 10 * power + (**at - '0');
    number->power += negative ? -power : power;
    return true;
}

static double decimal_value(Decimal *number) {
    if (number->count > EXACT_DIGITS || abs(number->power) > EXACT_POWER) {
        snprintf(number->digits + number->count, 16, "e%d", number->power);
        return strtod(number->digits, NULL);
    }
    /* Both operands are exact, so one operation rounds as strtod does, several times faster. */
    int64_t whole = (int64_t)number->whole;
    double scale = 1;
    for (int i = abs(number->power); i > 0; i--) scale *= 10;
    return number->power < 0 ? (double)whole / scale : (double)whole * scale;
}

bool cell_number(const char *text, DecimalMark mark, double *value) {
    Decimal number;
    number.count = number.power = 0;
    number.whole = 0;
    bool negative = read_sign(&text);
    if (!read_whole_part(&text, mark, &number)) return false;
    if (mark == DECIMAL_POINT ? skip(&text, ".") : skip(&text, ","))
        number.power = -read_digits(&text, &number);
    if (!number.count || !read_exponent(&text, &number) || *text) return false;
    if (value) *value = negative ? 0 - decimal_value(&number) : decimal_value(&number);
    return true;
}

unsigned cell_marks(const char *text) {
    return (cell_number(text, DECIMAL_POINT, NULL) ? DECIMAL_POINT : 0U) |
           (cell_number(text, DECIMAL_COMMA, NULL) ? DECIMAL_COMMA : 0U);
}

CellWord cell_word(const char **at) {
    enum { LATIN_LETTER = 0xC3, COMBINING_ACCENT = 0xCC }; /* first bytes, in UTF-8 */
    CellWord word = {{0}};
    size_t length = 0;
    const char *text = *at;
    for (; is_letter(*text); text++) {
        char letter = (char)(*text | ' ');
        if (*text < 0 && text[1] < 0) {
            unsigned char first = (unsigned char)*text++;
            if (first == COMBINING_ACCENT) continue;
            if (first == LATIN_LETTER) letter = "aaaaaa?ceeeeiiii?nooooo??uuuu???"[*text & 31];
        }
        if (length < sizeof word.text) word.text[length++] = letter;
    }
    *at = text;
    return length < sizeof word.text ? word : (CellWord){{0}};
}

/* The length of the character that starts the text, or a negative number if it is malformed. */
static utf8proc_ssize_t decode(const char *text, utf8proc_int32_t *character) {
    return utf8proc_iterate((const utf8proc_uint8_t *)text, (utf8proc_ssize_t)strnlen(text, 4),
                            character);
}

bool cell_is_utf8(const char *text) {
    for (utf8proc_int32_t character; *text;) {
        utf8proc_ssize_t length = *text > 0 ? 1 : decode(text, &character);
        if (length < 0) return false;
        text += length;
    }
    return true;
}

char *cell_fold(const char *text) {
    utf8proc_uint8_t *folded;
    utf8proc_ssize_t length =
        utf8proc_map((const utf8proc_uint8_t *)text, 0, &folded,
                     UTF8PROC_NULLTERM | UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                         UTF8PROC_STRIPMARK | UTF8PROC_IGNORE);
    if (length == UTF8PROC_ERROR_NOMEM) memory_exhausted();
    if (length < 0) return NULL;
    size_t kept = 0;
    for (utf8proc_ssize_t i = 0; i < length; i++) {
        utf8proc_uint8_t byte = folded[i] <= ' ' ? '_' : folded[i];
        if (byte != '_' || !kept || folded[kept - 1] != '_') folded[kept++] = byte;
    }
    folded[kept] = '\0';
    return (char *)folded;
}

Excerpt cell_excerpt(const char *text) {
    Excerpt excerpt = {{0}};
    char *out = excerpt.text;
    while (*text && out - excerpt.text < (ptrdiff_t)sizeof excerpt.text - 8) {
        utf8proc_int32_t character;
        utf8proc_ssize_t length = decode(text, &character);
        if (length < 0 || utf8proc_category(character) == UTF8PROC_CATEGORY_CC)
            *out++ = '?';
        else
            out = mempcpy(out, text, (size_t)length);
        text += length < 0 ? 1 : length;
    }
    if (*text) memcpy(out, "...", 4);
    return excerpt;
}
