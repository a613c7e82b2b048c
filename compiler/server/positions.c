#include "server/positions.h"

/* A character's code units count at its first byte. */
static uint32_t code_units(char byte) {
    return (byte & 0xC0) == 0x80 ? 0 : (byte & 0xF8) == 0xF0 ? 2 : 1;
}

uint32_t position_offset(const Positions *positions, json_int_t line, json_int_t column) {
    const SourceFile *source = positions->source;
    if (line >= (json_int_t)source->line_starts.count) return (uint32_t)source->size;
    Span span = source_line(source, (int)line + 1);
    column -= line == 0 && positions->had_byte_order_mark;
    while (span.start < span.end && (column > 0 || !code_units(source->text[span.start])))
        column -= code_units(source->text[span.start++]);
    return span.start;
}

static json_t *position_of(Positions *known, uint32_t offset) {
    const SourceFile *source = known->source;
    size_t line = 0;
    for (size_t after = source->line_starts.count; after - line > 1;) {
        size_t middle = (line + after) / 2;
        *(source->line_starts.items[middle] <= offset ? &line : &after) = middle;
    }
    if (line != known->line)
        *known = (Positions){source, known->had_byte_order_mark, line,
                             .offset = source->line_starts.items[line]};
    while (known->offset < offset) known->column += code_units(source->text[known->offset++]);
    while (known->offset > offset) known->column -= code_units(source->text[--known->offset]);
    return json_pack("{sIsI}", "line", (json_int_t)line, "character",
                     (json_int_t)known->column + (line == 0 && known->had_byte_order_mark));
}

json_t *position_range(Positions *positions, uint32_t start, uint32_t end) {
    json_t *from = position_of(positions, start);
    return json_pack("{soso}", "start", from, "end", position_of(positions, end));
}
