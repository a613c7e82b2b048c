/* What a program writes, in bounded memory: its start, and its end, where the report is. */
#ifndef CORE_TRANSCRIPT_H
#define CORE_TRANSCRIPT_H

#include "core/say.h"

enum { TRANSCRIPT_PART = 512 << 10, TRANSCRIPT_LONGEST_LINE = 2000 };

typedef struct Transcript {
    GString *start, *end;
    uint64_t size; /* of all that was written */
} Transcript;

void transcript_init(Transcript *transcript);
void transcript_clear(Transcript *transcript);
void transcript_add(Transcript *transcript, const char *bytes, size_t size);
/* Valid UTF-8 with its long lines broken, saying how much was left out. */
char *transcript_text(const Transcript *transcript);

#endif
