#include "base/output_file.h"

#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_LINKS = 40 };

/* With its slash; 0 for a bare name. */
static int folder_length(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

/* The links of /proc, where /dev/stdout leads, stand for open files and not for names. */
static bool stands_for_open_file(const struct stat *link) {
    struct stat proc;
    return lstat("/proc/self", &proc) == 0 && proc.st_dev == link->st_dev;
}

/* The name of the regular or missing file that `path` leads to; NULL for anything else. */
static char *replaceable_name(const char *path) {
    char *name = memory_printf("%s", path);
    for (int links = 0; links < MOST_LINKS && *name; links++) {
        struct stat status;
        if (lstat(name, &status) ? errno == ENOENT : S_ISREG(status.st_mode)) return name;
        char content[PATH_MAX];
        ssize_t length = readlink(name, content, sizeof content);
        if (length <= 0 || stands_for_open_file(&status)) break;
        int kept = content[0] == '/' ? 0 : folder_length(name);
        char *next = memory_printf("%.*s%.*s", kept, name, (int)length, content);
        free(name);
        name = next;
    }
    free(name);
    return NULL;
}

static char *hidden_name(const char *target, unsigned attempt) {
    return memory_printf("%.*s.algsim-%d-%u.tmp", folder_length(target), target, getpid(), attempt);
}

static int open_nameless(OutputFile *file, mode_t mode) {
    char *folder = memory_printf("%.*s.", folder_length(file->target), file->target);
    int descriptor = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, mode);
    free(folder);
    if (descriptor < 0) return -1;
    file->draft = memory_printf("/proc/%d/fd/%d", getpid(), descriptor);
    if (access(file->draft, F_OK) == 0) return descriptor;
    close(descriptor);
    return -1;
}

static int open_hidden(OutputFile *file, mode_t mode) {
    for (unsigned attempt = 0;; attempt++) {
        free(file->draft);
        file->draft = hidden_name(file->target, attempt);
        int descriptor = open(file->draft, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode);
        file->draft_has_name = descriptor >= 0;
        if (descriptor >= 0 || errno != EEXIST) return descriptor;
    }
}

static int open_draft(OutputFile *file, bool executable) {
    struct stat earlier;
    bool inherits = !executable && stat(file->target, &earlier) == 0;
    if (inherits && access(file->target, W_OK)) return -1;
    mode_t mode = executable ? 0777 : 0666;
    int descriptor = open_nameless(file, mode);
    if (descriptor < 0) descriptor = open_hidden(file, mode);
    if (descriptor >= 0 && inherits) fchmod(descriptor, earlier.st_mode & 0777);
    return descriptor;
}

bool output_file_open(OutputFile *file, const char *path, bool executable) {
    *file = (OutputFile){.target = replaceable_name(path)};
    if (!file->target) file->draft = memory_printf("%s", path);
    int descriptor =
        file->target ? open_draft(file, executable) : open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
    if (descriptor < 0) {
        output_file_discard(file);
        return false;
    }
    file->stream = fdopen(descriptor, "w");
    if (!file->stream) memory_exhausted();
    return true;
}

/* A link cannot replace a file, so a nameless draft takes a hidden name just before the rename. */
static bool name_draft(OutputFile *file) {
    for (unsigned attempt = 0; !file->draft_has_name; attempt++) {
        char *name = hidden_name(file->target, attempt);
        file->draft_has_name = !linkat(AT_FDCWD, file->draft, AT_FDCWD, name, AT_SYMLINK_FOLLOW);
        free(file->draft_has_name ? file->draft : name);
        if (file->draft_has_name)
            file->draft = name;
        else if (errno != EEXIST)
            return false;
    }
    return true;
}

static bool close_stream(OutputFile *file) {
    FILE *stream = file->stream;
    file->stream = NULL;
    return fclose(stream) == 0;
}

static bool flush_stream(FILE *stream) {
    if (fflush(stream)) return false;
    if (ferror(stream)) errno = EIO; /* the cause of an earlier failed write is gone */
    return !ferror(stream);
}

bool output_file_commit(OutputFile *file) {
    bool done = flush_stream(file->stream) && (!file->target || name_draft(file)) &&
                close_stream(file) && (!file->target || rename(file->draft, file->target) == 0);
    if (done) file->draft_has_name = false;
    output_file_discard(file);
    return done;
}

void output_file_discard(OutputFile *file) {
    int cause = errno;
    if (file->stream) fclose(file->stream);
    if (file->draft_has_name) unlink(file->draft);
    free(file->draft);
    free(file->target);
    *file = (OutputFile){0};
    errno = cause;
}

bool same_file(const char *a, const char *b) {
    struct stat first, second;
    if (!a || !b) return false;
    if (stat(a, &first) || stat(b, &second)) return strcmp(a, b) == 0;
    return S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}
