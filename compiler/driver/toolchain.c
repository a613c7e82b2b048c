#include "driver/toolchain.h"

#include "base/scratch_file.h"
#include "base/stop_signals.h"
#include "config.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/wait.h>
#include <unistd.h>

/* From embedded.S. */
extern const char embedded_runtime[], embedded_runtime_end[];

static bool cannot_write(const Toolchain *tools) {
    char *cause = scratch_error(tools->options->language, errno);
    driver_error(tools->options->language, "%s", cause);
    free(cause);
    return false;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

static _Noreturn void remove_when_closed(const char *folder, const int pipe_ends[2]) {
    close(pipe_ends[1]);
    char byte;
    (void)!read(pipe_ends[0], &byte, 1);
    nftw(folder, remove_entry, 1, FTW_DEPTH | FTW_PHYS);
    _exit(0);
}

static bool start_cleaner(Toolchain *tools, const char *folder) {
    int pipe_ends[2];
    if (pipe2(pipe_ends, O_CLOEXEC)) return false;
    tools->cleaner = fork();
    if (tools->cleaner == 0) remove_when_closed(folder, pipe_ends);
    close(pipe_ends[0]);
    tools->to_cleaner = pipe_ends[1];
    return tools->cleaner > 0;
}

bool toolchain_open(Toolchain *tools, const CompilerOptions *options, Arena *arena) {
    *tools = (Toolchain){.options = options};
    char *folder = scratch_pattern();
    sigset_t before;
    stop_signals_block(&before); /* for good in the cleaner, which Ctrl-C reaches too */
    bool made = mkdtemp(folder),
         opened = (made && start_cleaner(tools, folder)) || cannot_write(tools);
    if (made && !opened) rmdir(folder);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    tools->assembly = arena_printf(arena, "%s/program.s", folder);
    tools->object = arena_printf(arena, "%s/program.o", folder);
    tools->runtime = arena_printf(arena, "%s/runtime.o", folder);
    tools->executable = arena_printf(arena, "%s/simulation", folder);
    free(folder);
    return opened;
}

void toolchain_close(Toolchain *tools) {
    close(tools->to_cleaner);
    waitpid(tools->cleaner, NULL, 0);
}

FILE *toolchain_create(const Toolchain *tools, const char *path) {
    FILE *file = fopen(path, "we");
    if (!file) cannot_write(tools);
    return file;
}

bool toolchain_finish(const Toolchain *tools, FILE *file) {
    bool failed = ferror(file);
    return (fclose(file) == 0 && !failed) || cannot_write(tools);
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

bool toolchain_assemble(const Toolchain *tools) {
    const char *command[] = {"as", "--64", "-o", tools->object, tools->assembly, NULL};
    return run(tools->options, command);
}

bool toolchain_link(const Toolchain *tools) {
    FILE *runtime = toolchain_create(tools, tools->runtime);
    if (!runtime) return false;
    fwrite(embedded_runtime, 1, (size_t)(embedded_runtime_end - embedded_runtime), runtime);
    /* clang-format off */
    const char *command[] = {
        "ld", "-pie", "-z", "relro", "-z", "now", "-z", "noexecstack", "--eh-frame-hdr",
        "--hash-style=gnu", "-dynamic-linker", ALGSIM_DYNAMIC_LINKER,
        "-o", tools->executable, tools->object, tools->runtime, ALGSIM_SHARED_LIBRARIES NULL};
    /* clang-format on */
    return toolchain_finish(tools, runtime) && run(tools->options, command);
}

/* Shared machines often mount their temporary folder with noexec. */
static void execute_from_memory(const char *path, char **arguments) {
    int file = open(path, O_RDONLY | O_CLOEXEC), copy = memfd_create("simulation", MFD_CLOEXEC);
    if (file >= 0 && copy >= 0 && sendfile(copy, file, NULL, INT_MAX) > 0)
        fexecve(copy, arguments, environ);
}

bool toolchain_execute(const Toolchain *tools, char **arguments) {
    execv(tools->executable, arguments);
    if (errno == EACCES) execute_from_memory(tools->executable, arguments);
    Language language = tools->options->language;
    return DRIVER_ERROR(language, "não foi possível executar a simulação: %s",
                        "could not run the simulation: %s", language_error(language, errno));
}
