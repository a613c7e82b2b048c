#include "base/output_file.h"

#include "base/memory.h"
#include "base/stop_signals.h"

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

static char *folder_of(const char *path) {
    return memory_printf("%.*s.", folder_length(path), path);
}

static bool stat_folder(const char *path, struct stat *status) {
    char *folder = folder_of(path);
    bool found = stat(folder, status) == 0;
    free(folder);
    return found;
}

static bool same_inode(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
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
    char *folder = folder_of(file->target);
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

/* The errno value with which rename(2) would refuse to replace the file, or 0. */
static int obstacle_to_renaming(const char *target, const struct statx *earlier) {
    if (earlier->stx_attributes & STATX_ATTR_MOUNT_ROOT) return EBUSY;
    if (earlier->stx_attributes & (STATX_ATTR_APPEND | STATX_ATTR_IMMUTABLE)) return EPERM;
    struct stat folder;
    uid_t user = geteuid();
    bool is_anothers = user != 0 && user != earlier->stx_uid && stat_folder(target, &folder) &&
                       folder.st_mode & S_ISVTX && user != folder.st_uid;
    return is_anothers ? EPERM : 0;
}

static void inherit(int descriptor, const struct statx *earlier, bool executable) {
    mode_t mode = earlier->stx_mode & 0777;
    if (executable && !(mode & S_IXUSR)) mode |= (mode & 0444) >> 2;
    fchmod(descriptor, mode);
    /* Only root may give a file away, and others may choose only among their own groups. */
    (void)!fchown(descriptor, geteuid() ? (uid_t)-1 : earlier->stx_uid, earlier->stx_gid);
}

static int open_draft(OutputFile *file, bool executable) {
    struct statx earlier;
    bool replaces = statx(AT_FDCWD, file->target, 0, STATX_BASIC_STATS, &earlier) == 0;
    if (replaces && !executable && access(file->target, W_OK)) return -1;
    if (replaces && (errno = obstacle_to_renaming(file->target, &earlier))) return -1;
    mode_t mode = executable ? 0777 : 0666;
    int descriptor = open_nameless(file, mode);
    if (descriptor < 0) descriptor = open_hidden(file, mode);
    if (descriptor >= 0 && replaces) inherit(descriptor, &earlier, executable);
    return descriptor;
}

/* Opened anew, the file behind a standard stream would have two positions, and what is written at
 * one would overwrite the other's. */
static int open_directly(const char *path) {
    struct stat named, standard;
    for (int stream = STDOUT_FILENO; stream <= STDERR_FILENO; stream++)
        if (!stat(path, &named) && !fstat(stream, &standard) && S_ISREG(named.st_mode) &&
            same_inode(&named, &standard))
            return fcntl(stream, F_DUPFD_CLOEXEC, 0);
    return open(path, O_WRONLY | O_APPEND | O_CLOEXEC);
}

bool output_file_open(OutputFile *file, const char *path, bool executable) {
    *file = (OutputFile){.target = replaceable_name(path)};
    int descriptor = file->target ? open_draft(file, executable) : open_directly(path);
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

/* Otherwise a power cut could leave neither the earlier file nor the new one. */
static bool sync_if_replacing(const OutputFile *file) {
    return access(file->target, F_OK) != 0 || fsync(fileno(file->stream)) == 0 || errno == EINVAL;
}

static bool put_in_place(OutputFile *file) {
    sigset_t before;
    stop_signals_block(&before);
    bool done = flush_stream(file->stream) && sync_if_replacing(file) && name_draft(file) &&
                close_stream(file) && rename(file->draft, file->target) == 0;
    if (done) file->draft_has_name = false;
    output_file_discard(file);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return done;
}

bool output_file_commit(OutputFile *file) {
    if (file->target) return put_in_place(file);
    bool done = flush_stream(file->stream) && close_stream(file);
    output_file_discard(file);
    return done;
}

char *output_file_commit_partial(OutputFile *file, Language language) {
    char *name =
        memory_printf("%s.%s", file->target, has_english_words(language) ? "partial" : "parcial");
    free(file->target);
    file->target = memory_printf("%s", name);
    if (put_in_place(file)) return name;
    free(name);
    return NULL;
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

static bool same_missing_file(const char *a, const char *b) {
    char *first = replaceable_name(a), *second = replaceable_name(b);
    struct stat first_folder, second_folder;
    bool same = first && second && strcmp(basename(first), basename(second)) == 0 &&
                stat_folder(first, &first_folder) && stat_folder(second, &second_folder) &&
                same_inode(&first_folder, &second_folder);
    free(first);
    free(second);
    return same;
}

bool same_file(const char *a, const char *b) {
    struct stat first, second;
    if (!a || !b) return false;
    if (stat(a, &first) || stat(b, &second)) return same_missing_file(a, b);
    return S_ISREG(first.st_mode) && same_inode(&first, &second);
}
