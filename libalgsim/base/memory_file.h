/* A stream whose bytes are gathered in memory. It must not move while it is open. */
#ifndef BASE_MEMORY_FILE_H
#define BASE_MEMORY_FILE_H

#include <stdio.h>

typedef struct MemoryFile {
    FILE *stream;
    char *bytes; /* valid, terminated and the caller's to free, once closed */
    size_t size;
} MemoryFile;

FILE *memory_file_open(MemoryFile *file);
char *memory_file_close(MemoryFile *file);

#endif
