/* The names that are asked for, and the headings that stand for them. */
#ifndef DATA_NAMES_H
#define DATA_NAMES_H

#include <stddef.h>
#include <stdint.h>

#define NAME_NONE SIZE_MAX

typedef struct Names {
    const char *const *written;
    char **folded;
    size_t count;
} Names;

Names names_new(const char *const *written, size_t count);
void names_free(Names *names);
/* The index of the one name that the heading stands for, or NAME_NONE. A heading that is none of
 * them exactly may differ in case, accents, spaces for underscores, a # before it, or a format
 * after it. */
size_t names_match(const Names *names, const char *heading);

/* What a heading says of its cells, in brackets at its end. */
enum { FORMAT_HOURS = 1, FORMAT_MINUTES = 2, FORMAT_DAY_FIRST = 4, FORMAT_MONTH_FIRST = 8 };
unsigned heading_formats(const char *heading);

#endif
