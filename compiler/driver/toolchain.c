#include "driver/toolchain.h"

#include "base/memory.h"
#include "config.h"

#include <errno.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

/* From embedded.S. */
extern const char embedded_runtime[], embedded_runtime_end[];

static int cannot_hold(const CompilerOptions *options) {
    DRIVER_ERROR(options->language, "não foi possível criar um arquivo temporário: %s",
                 "could not make a temporary file: %s", language_error(options->language, errno));
    return -1;
}

int toolchain_new_file(const CompilerOptions *options, const char *name) {
    int file = memfd_create(name, 0);
    return file < 0 ? cannot_hold(options) : file;
}

typedef struct Path {
    char text[sizeof "/proc/self/fd/2147483647"];
} Path;

/* For a child, which inherits the descriptor. */
static Path path_of(int file) {
    Path path;
    snprintf(path.text, sizeof path.text, "/proc/self/fd/%d", file);
    return path;
}

static bool run(const CompilerOptions *options, const char *const *command) {
    for (size_t i = 0; options->verbose && command[i]; i++)
        fprintf(stderr, "%s%c", command[i], command[i + 1] ? ' ' : '\n');
    pid_t child;
    int status = 0, cause = posix_spawnp(&child, command[0], NULL, NULL, (char **)command, environ);
    if (cause)
        return DRIVER_ERROR(options->language,
                            "não foi possível executar '%s', do pacote binutils: %s",
                            "could not run '%s', of the package binutils: %s", command[0],
                            language_error(options->language, cause));
    if (waitpid(child, &status, 0) == child && status == 0) return true;
    if (WIFSIGNALED(status))
        return DRIVER_ERROR(options->language, "'%s' foi interrompido: %s", "'%s' was stopped: %s",
                            command[0], strsignal(WTERMSIG(status)));
    return DRIVER_ERROR(options->language, "'%s' falhou", "'%s' failed", command[0]);
}

int toolchain_assemble(const CompilerOptions *options, int assembly) {
    int object = toolchain_new_file(options, "object");
    Path input = path_of(assembly), output = path_of(object);
    const char *command[] = {"as", "--64", "-o", output.text, input.text, NULL};
    return object >= 0 && run(options, command) ? object : -1;
}

static int runtime_file(const CompilerOptions *options) {
    int file = toolchain_new_file(options, "runtime");
    for (const char *next = embedded_runtime; file >= 0 && next != embedded_runtime_end;) {
        ssize_t written = write(file, next, (size_t)(embedded_runtime_end - next));
        if (written < 0) return cannot_hold(options);
        next += written;
    }
    return file;
}

int toolchain_link(const CompilerOptions *options, int object) {
    int runtime = runtime_file(options);
    int executable = runtime < 0 ? -1 : toolchain_new_file(options, "simulation");
    Path program = path_of(object), library = path_of(runtime), output = path_of(executable);
    /* clang-format off */
    const char *command[] = {
        "ld", "-pie", "-z", "relro", "-z", "now", "-z", "noexecstack", "--eh-frame-hdr",
        "--hash-style=gnu", "-dynamic-linker", ALGSIM_DYNAMIC_LINKER,
        "-o", output.text, program.text, library.text, ALGSIM_SHARED_LIBRARIES NULL};
    /* clang-format on */
    return executable >= 0 && run(options, command) ? executable : -1;
}
