#include "core/disk.h"

#include "base/output_file.h"

#include <errno.h>
#include <ftw.h>
#include <unistd.h>

static const char *cause_of(int code) {
    switch (code) {
    case EACCES:
    case EPERM:
    case EROFS: return SAY("Falta permissão.", "Permission is denied.");
    case ENOENT: return SAY("O arquivo ou a pasta não existe.", "There is no such file or folder.");
    case ENOSPC:
    case EDQUOT: return SAY("O disco está cheio.", "The disk is full.");
    default: return g_strerror(code);
    }
}

bool disk_fail(GError **error) {
    int code = errno;
    g_set_error_literal(error, G_IO_ERROR, (int)g_io_error_from_errno(code), cause_of(code));
    return false;
}

bool disk_write(const char *path, const void *bytes, size_t size, bool durable, GError **error) {
    OutputFile file;
    if (!output_file_open(&file, path, false)) return disk_fail(error);
    bool written = (!size || fwrite(bytes, size, 1, file.stream) == 1) &&
                   fflush(file.stream) == 0 && (!durable || fsync(fileno(file.stream)) == 0) &&
                   output_file_commit(&file);
    output_file_discard(&file);
    return written || disk_fail(error);
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place) {
    remove(path);
    return 0;
}

void disk_remove(const char *path) {
    enum { OPEN_FOLDERS = 8 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}
