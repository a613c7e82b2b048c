#include "base/scratch_file.h"

#include "base/memory.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

static const char *scratch_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : P_tmpdir;
}

char *scratch_pattern(void) {
    const char *folder = scratch_folder();
    /* No program may take the path for an option. */
    return memory_printf("%s%s/algsim-XXXXXX", *folder == '/' ? "" : "./", folder);
}

FILE *scratch_file_open(void) {
    char *name = scratch_pattern();
    int descriptor = mkostemp(name, O_CLOEXEC);
    if (descriptor >= 0) unlink(name);
    free(name);
    if (descriptor < 0) return NULL;
    FILE *file = fdopen(descriptor, "w+");
    if (!file) memory_exhausted();
    return file;
}

char *scratch_error(Language language, int error) {
    return memory_printf(TR(language,
                            "não foi possível gravar um arquivo temporário em '%s' (TMPDIR): %s",
                            "cannot write a temporary file in '%s' (TMPDIR): %s"),
                         scratch_folder(), language_error(language, error));
}
