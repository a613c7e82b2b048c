/* The text being compiled, and places in it. */
#ifndef SUPPORT_SOURCE_H
#define SUPPORT_SOURCE_H

#include "base/arena.h"

#include <stdint.h>

enum { MAX_SOURCE_BYTES = 16 << 20, MAX_NESTING = 1000 };

/* The bytes from `start` up to `end`. Lines count from 1. */
typedef struct Span {
    uint32_t start, end;
    int line;
} Span;

typedef struct SourceFile {
    const char *path;
    const char *text; /* without its byte-order mark; a NUL follows, and others may be inside */
    size_t size;
    LIST(uint32_t) line_starts;
} SourceFile;

/* Copies the text. */
void source_set(SourceFile *source, Arena *arena, const char *path, const char *text, size_t size);
/* A line without its end. */
Span source_line(const SourceFile *source, int line);
/* The text of a span, as a string. */
char *source_text(const SourceFile *source, Arena *arena, Span span);

static inline Span span_join(Span first, Span last) {
    return (Span){first.start, last.end, first.line};
}

#endif
