/* Between offsets in a source and the protocol's positions: lines from 0, and columns that count
 * UTF-16 code units. */
#ifndef SERVER_POSITIONS_H
#define SERVER_POSITIONS_H

#include "support/source.h"

#include <jansson.h>
#include <stdbool.h>

/* Set the first two. It keeps the last place found, since a line may be megabytes. */
typedef struct Positions {
    const SourceFile *source;
    bool had_byte_order_mark; /* which the client counts, and the source has dropped */
    size_t line;
    uint32_t offset, column;
} Positions;

/* A position past the end of its line, or of the text, stands for that end. */
uint32_t position_offset(const Positions *positions, json_int_t line, json_int_t column);
json_t *position_range(Positions *positions, uint32_t start, uint32_t end);

#endif
