#include "report/quoting.h"

#include <csv.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

enum { REPLACEMENT_CHARACTER = 0xFFFD };

static bool is_control(utf8proc_int32_t code) {
    utf8proc_category_t category = utf8proc_category(code);
    /* An open embedding or override would turn the rest of the line around. */
    bool sets_direction = (code >= 0x202A && code <= 0x202E) || (code >= 0x2066 && code <= 0x2069);
    return sets_direction || category == UTF8PROC_CATEGORY_CC || category == UTF8PROC_CATEGORY_ZL ||
           category == UTF8PROC_CATEGORY_ZP;
}

static const char *valid_utf8(Arena *arena, const char *text, bool keep_controls) {
    utf8proc_uint8_t *valid = arena_raw(arena, strlen(text) + 1, 3), *end = valid;
    while (*text) {
        utf8proc_int32_t code;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)text, -1, &code);
        text += size > 0 ? size : 1;
        /* XML has no place for U+FFFE and U+FFFF either. */
        if (size <= 0 || code == 0xFFFE || code == 0xFFFF) code = REPLACEMENT_CHARACTER;
        end += utf8proc_encode_char(!keep_controls && is_control(code) ? ' ' : code, end);
    }
    *end = '\0';
    return (const char *)valid;
}

const char *quote_plain(Arena *arena, const char *text) { return valid_utf8(arena, text, false); }

const char *quote_csv(Arena *arena, const char *text) {
    text = valid_utf8(arena, text, true);
    char first = text[strspn(text, " ")];
    if (first && strchr("=+-@\t\r\n", first)) text = arena_printf(arena, "'%s", text);
    if (!strpbrk(text, ",;\" \t\r\n")) return text;
    size_t length = strlen(text), size = csv_write(NULL, 0, text, length);
    char *cell = arena_zeroed(arena, size + 1, 1);
    csv_write(cell, size, text, length);
    return cell;
}

const char *quote_json(Arena *arena, const char *text) {
    static const char special[] = "\"\\\b\f\n\r\t", letters[] = "\"\\bfnrt";
    text = valid_utf8(arena, text, true);
    char *quoted = arena_raw(arena, strlen(text) + 1, sizeof "\\u0000"), *end = quoted;
    *end++ = '"';
    for (; *text; text++) {
        const char *found = strchr(special, *text);
        if (found)
            end += sprintf(end, "\\%c", letters[found - special]);
        else if ((unsigned char)*text < ' ')
            end += sprintf(end, "\\u%04X", (unsigned)*text);
        else
            *end++ = *text;
    }
    stpcpy(end, "\"");
    return quoted;
}

/* Writes each of the `special` characters as its code, in a format of at most six characters. */
static const char *escape(Arena *arena, const char *text, const char *special, const char *format) {
    enum { LONGEST = 6 };
    text = quote_plain(arena, text);
    char *escaped = arena_raw(arena, strlen(text) + 1, LONGEST), *end = escaped;
    for (; *text; text++) {
        if (strchr(special, *text))
            end += snprintf(end, LONGEST + 1, format, *text);
        else
            *end++ = *text;
    }
    *end = '\0';
    return escaped;
}

const char *quote_markup(Arena *arena, const char *text) {
    return escape(arena, text, "&<>\"'", "&#%d;");
}

const char *quote_graphviz(Arena *arena, const char *text) {
    return quote_markup(arena, escape(arena, text, "\\", "\\%c"));
}

/* gnuplot lets "&#" and "]]>" into an SVG as markup, unless an invisible character parts them. */
static const char *without_markup(Arena *arena, const char *text) {
    static const char word_joiner[] = "\u2060";
    char *parted = arena_raw(arena, strlen(text) + 1, sizeof word_joiner), *end = parted;
    for (; *text; text++) {
        *end++ = *text;
        if (strncmp(text, "&#", 2) == 0 || strncmp(text, "]>", 2) == 0)
            end = stpcpy(end, word_joiner);
    }
    *end = '\0';
    return parted;
}

/* gnuplot 5 reads four digits in an octal escape that starts with 0, and 6.0.5 reads three. Both
 * agree on three with no digit after them, so such a digit is escaped too. */
const char *quote_gnuplot(Arena *arena, const char *text) {
    text = quote_plain(arena, without_markup(arena, text));
    char *quoted = arena_raw(arena, strlen(text) + 1, strlen("\\000")), *end = quoted;
    *end++ = '"';
    for (bool escaped = false; *text; text++) {
        escaped = strchr("\"'`@\\#;{}", *text) || (escaped && *text >= '0' && *text <= '7');
        end += sprintf(end, escaped ? "\\%03o" : "%c", *text);
    }
    stpcpy(end, "\"");
    return quoted;
}
