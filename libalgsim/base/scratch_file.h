/* Temporary files, in the folder that TMPDIR names, or else in /tmp. */
#ifndef BASE_SCRATCH_FILE_H
#define BASE_SCRATCH_FILE_H

#include "base/language.h"

#include <stdio.h>

/* A pattern for mkstemp or mkdtemp, to be freed. */
char *scratch_pattern(void);
/* A file without a name, open for writing and reading; or NULL, with errno set. */
FILE *scratch_file_open(void);
/* For a message, to be freed: the folder, and what the errno value means. */
char *scratch_error(Language language, int error);

#endif
