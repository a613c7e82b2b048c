#include "support/source.h"

#include <string.h>

static char *copy_string(Arena *arena, const char *text, size_t size) {
    char *copy = arena_copy(arena, text, size, size + 1, 1);
    copy[size] = '\0';
    return copy;
}

void source_set(SourceFile *source, Arena *arena, const char *path, const char *text, size_t size) {
    size_t mark = size >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    *source = (SourceFile){
        .path = path, .text = copy_string(arena, text + mark, size - mark), .size = size - mark};
    ARENA_PUSH(arena, source->line_starts, 0);
    for (uint32_t i = 0; i < source->size; i++)
        if (source->text[i] == '\n' || (source->text[i] == '\r' && source->text[i + 1] != '\n'))
            ARENA_PUSH(arena, source->line_starts, i + 1);
}

Span source_line(const SourceFile *source, int line) {
    if (line < 1 || (size_t)line > source->line_starts.count) return (Span){0, 0, line};
    uint32_t start = source->line_starts.items[line - 1];
    uint32_t end = (size_t)line < source->line_starts.count ? source->line_starts.items[line]
                                                            : (uint32_t)source->size;
    while (end > start && (source->text[end - 1] == '\n' || source->text[end - 1] == '\r')) end--;
    return (Span){start, end, line};
}

char *source_text(const SourceFile *source, Arena *arena, Span span) {
    return copy_string(arena, source->text + span.start, span.end - span.start);
}
