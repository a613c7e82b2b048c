#include "base/memory_file.h"

#include "base/memory.h"

#include <stdbool.h>

FILE *memory_file_open(MemoryFile *file) {
    file->stream = open_memstream(&file->bytes, &file->size);
    if (!file->stream) memory_exhausted();
    return file->stream;
}

char *memory_file_close(MemoryFile *file) {
    bool failed = ferror(file->stream);
    if (fclose(file->stream) != 0 || failed) memory_exhausted();
    file->stream = NULL;
    return file->bytes;
}
