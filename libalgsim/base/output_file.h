/* Output that appears under its name whole or not at all. Until the commit the bytes go to a file
 * without a name, so however the process ends, an earlier file is intact and nothing is left over.
 * The new file keeps the earlier one's mode. Symbolic links are followed. Devices, pipes and
 * /dev/stdout are written directly. */
#ifndef BASE_OUTPUT_FILE_H
#define BASE_OUTPUT_FILE_H

#include "base/language.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct OutputFile {
    FILE *stream;
    char *draft;  /* a path to the bytes so far */
    char *target; /* the final name, past any links; NULL when writing directly */
    /* The file system (NFS, say) has no nameless files, so the draft is a hidden file beside the
     * target, which only a commit or a discard removes. */
    bool draft_has_name;
} OutputFile;

/* Both return false with errno set, and the file then needs no discarding. Opening fails already
 * where the earlier file could not be replaced. */
bool output_file_open(OutputFile *file, const char *path, bool executable);
bool output_file_commit(OutputFile *file);
/* Commits beside the target, which there must be, as TARGET.parcial, or .partial for an English
 * program. Returns that name, to be freed, or NULL. */
char *output_file_commit_partial(OutputFile *file, Language language);
/* Does nothing to a file that is zeroed or committed. Keeps errno. */
void output_file_discard(OutputFile *file);

/* Whether writing to one would erase the other, even if neither exists yet. Never for NULL, or for
 * a device such as /dev/null.
 */
bool same_file(const char *a, const char *b);

#endif
