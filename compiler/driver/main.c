/* algsimc: from a command line to an output file, or to a running simulation. The output appears
 * only when it is complete. */
#include "base/output_file.h"
#include "config.h"
#include "driver/pipeline.h"
#include "driver/toolchain.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void leave_interrupted(int signal_number) {
    (void)signal_number;
    _exit(STATUS_INTERRUPTED);
}

/* Ignored, these signals become write errors, which get a message. */
static void handle_write_signals(sighandler_t handler) {
    signal(SIGPIPE, handler);
    signal(SIGXFSZ, handler);
}

static bool cannot_write(Language language, const char *path) {
    return DRIVER_ERROR(language, "não foi possível escrever '%s': %s", "could not write '%s': %s",
                        path, language_error(language, errno));
}

static bool flush_standard_output(Language language) {
    return (fflush(stdout) == 0 && !ferror(stdout)) || cannot_write(language, "/dev/stdout");
}

/* In the working directory, with the extension changed. */
static char *default_output(const CompilerOptions *options, Arena *arena) {
    const char *name = basename(options->source), *dot = strrchr(name, '.');
    size_t length = dot && dot != name ? (size_t)(dot - name) : strlen(name);
    const char *extension = options->goal == GOAL_ASSEMBLY ? ".s"
                            : options->goal == GOAL_OBJECT ? ".o"
                                                           : "";
    return arena_printf(arena, "%.*s%s", (int)length, name, extension);
}

/* NULL where there is none. */
static const char *output_path(const CompilerOptions *options, Arena *arena) {
    if (options->goal == GOAL_CHECK || options->goal == GOAL_DUMP) return NULL;
    if (options->output) return strcmp(options->output, "-") == 0 ? "/dev/stdout" : options->output;
    return options->goal == GOAL_RUN ? NULL : default_output(options, arena);
}

static bool spares_sources(const CompilerOptions *options, const char *path) {
    struct stat source, output;
    if (stat(path, &output) != 0 || !S_ISREG(output.st_mode)) return true;
    const char *extension = strrchr(path, '.');
    bool is_source = stat(options->source, &source) == 0 && source.st_dev == output.st_dev &&
                     source.st_ino == output.st_ino;
    if (!is_source && !(extension && strcasecmp(extension, ".alg") == 0)) return true;
    return DRIVER_ERROR(
        options->language, "a saída '%s' apagaria um programa-fonte; escolha outro nome com -o",
        "the output '%s' would erase a source program; choose another name with -o", path);
}

static bool deliver(const CompilerOptions *options, int file, const char *path) {
    OutputFile output;
    bool executable = options->goal == GOAL_EXECUTABLE || options->goal == GOAL_RUN;
    if (!output_file_open(&output, path, executable)) return cannot_write(options->language, path);
    /* Where the draft has a name, it is too late to stop without leaving it behind. */
    if (output.draft_has_name) signal(SIGINT, SIG_IGN);
    char buffer[BUFSIZ];
    ssize_t size;
    for (off_t at = 0; (size = pread(file, buffer, sizeof buffer, at)) > 0; at += size)
        if (fwrite(buffer, (size_t)size, 1, output.stream) != 1) break;
    if (size != 0) output_file_discard(&output);
    bool delivered = size == 0 && output_file_commit(&output);
    signal(SIGINT, leave_interrupted);
    return delivered || cannot_write(options->language, path);
}

/* Returns only if the simulation could not start. */
static bool become_simulation(const CompilerOptions *options, int executable, Arena *arena) {
    options->run_arguments[0] = default_output(options, arena);
    setenv("ALGSIM_LANG", TR(options->language, "pt", "en"), true);
    handle_write_signals(SIG_DFL);
    fcntl(executable, F_SETFD, FD_CLOEXEC);
    fexecve(executable, options->run_arguments, environ);
    return DRIVER_ERROR(options->language, "não foi possível executar a simulação: %s",
                        "could not run the simulation: %s",
                        language_error(options->language, errno));
}

/* The descriptor of the assembly, or -1. */
static int translate(Unit *unit, const CompilerOptions *options) {
    int file = toolchain_new_file(options, "assembly");
    if (file < 0) return -1;
    FILE *assembly = fdopen(dup(file), "w");
    if (!assembly) memory_exhausted();
    bool translated = pipeline_run(unit, options, assembly);
    if (translated && (fflush(assembly) != 0 || ferror(assembly)))
        translated = cannot_write(options->language, "assembly");
    fclose(assembly);
    return translated ? file : -1;
}

static bool build(Unit *unit, const CompilerOptions *options, const char *output) {
    Goal goal = options->goal;
    if (goal == GOAL_CHECK || goal == GOAL_DUMP)
        return pipeline_run(unit, options, NULL) && flush_standard_output(options->language);
    int file = translate(unit, options);
    if (file < 0 || !flush_standard_output(options->language)) return false;
    if (goal != GOAL_ASSEMBLY) file = toolchain_assemble(options, file);
    if (file >= 0 && goal != GOAL_ASSEMBLY && goal != GOAL_OBJECT)
        file = toolchain_link(options, file);
    if (file < 0 || (output && !deliver(options, file, output))) return false;
    return goal != GOAL_RUN || become_simulation(options, file, &unit->arena);
}

static int compile(Unit *unit, const CompilerOptions *options) {
    if (!unit_read(unit, options->source)) {
        DRIVER_ERROR(options->language, "não foi possível ler '%s': %s", "could not read '%s': %s",
                     options->source, language_error(options->language, errno));
        return STATUS_ERROR;
    }
    const char *output = output_path(options, &unit->arena);
    if (output && !spares_sources(options, output)) return STATUS_USAGE;
    return build(unit, options, output) ? STATUS_SUCCESS : STATUS_ERROR;
}

int main(int argc, char **argv) {
    CompilerOptions options;
    signal(SIGINT, leave_interrupted);
    signal(SIGCHLD, SIG_DFL);
    handle_write_signals(SIG_IGN);
    if (!command_line_read(&options, argc, argv)) return STATUS_USAGE;
    if (options.goal == GOAL_HELP || options.goal == GOAL_VERSION) {
        if (options.goal == GOAL_HELP)
            command_line_help(options.language);
        else
            puts("algsimc (" PACKAGE_NAME ") " PACKAGE_VERSION);
        return flush_standard_output(options.language) ? STATUS_SUCCESS : STATUS_ERROR;
    }
    Unit unit = {.language = options.language, .warnings_are_errors = options.warnings_are_errors};
    int status = compile(&unit, &options);
    unit_free(&unit);
    return status;
}
