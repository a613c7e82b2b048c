/* algsimc: from a command line to an output file, or to a running simulation. The output appears
 * only when it is complete. */
#include "base/output_file.h"
#include "base/stop_signals.h"
#include "config.h"
#include "driver/pipeline.h"
#include "driver/toolchain.h"
#include "server/server.h"
#include "support/diagnostics.h"
#include "syntax/syntax.h"
#include "translate/translate.h"

#include <elf.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* The first line of the assembly, by which a later compilation knows it. */
static const char assembly_mark[] = "# algsimc -S\n";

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
    if (options->output) return strcmp(options->output, "-") == 0 ? "/dev/stdout" : options->output;
    return options->goal == GOAL_RUN ? NULL : default_output(options, arena);
}

static bool spares_sources(const CompilerOptions *options, const char *path) {
    const char *extension = strrchr(path, '.');
    bool is_model = extension && strcasecmp(extension, ".alg") == 0 && access(path, F_OK) == 0;
    if (!is_model && !same_file(path, options->source)) return true;
    return DRIVER_ERROR(
        options->language, "a saída '%s' apagaria um programa-fonte; escolha outro nome com -o",
        "the output '%s' would erase a source program; choose another name with -o", path);
}

/* A name that the user did not choose may replace only what a compiler left there. */
static bool spares_other_files(const CompilerOptions *options, const char *path) {
    struct stat status;
    if (options->output || stat(path, &status) || !S_ISREG(status.st_mode) || !status.st_size)
        return true;
    const char *mark = options->goal == GOAL_ASSEMBLY ? assembly_mark : ELFMAG;
    char start[sizeof assembly_mark] = "";
    FILE *file = fopen(path, "re");
    bool is_ours = file && fread(start, strlen(mark), 1, file) && strcmp(start, mark) == 0;
    if (file) fclose(file);
    return is_ours ||
           DRIVER_ERROR(
               options->language,
               "a saída '%s' apagaria um arquivo que o algsimc não gerou; dê o nome com -o",
               "the output '%s' would erase a file that algsimc did not write; give the "
               "name with -o",
               path);
}

static bool copy_to(OutputFile *output, const char *path) {
    FILE *file = fopen(path, "re");
    if (!file) return false;
    char buffer[BUFSIZ];
    size_t size;
    while ((size = fread(buffer, 1, sizeof buffer, file)) &&
           fwrite(buffer, size, 1, output->stream)) {
    }
    bool copied = !size && !ferror(file);
    fclose(file);
    return copied;
}

static bool deliver(const Toolchain *tools, const char *path) {
    Goal goal = tools->options->goal;
    const char *product = goal == GOAL_ASSEMBLY ? tools->assembly
                          : goal == GOAL_OBJECT ? tools->object
                                                : tools->executable;
    OutputFile output;
    if (!output_file_open(&output, path, product == tools->executable))
        return cannot_write(tools->options->language, path);
    /* Where the draft has a name, it is too late to stop without leaving it behind. */
    sigset_t before;
    bool holds_signals = output.draft_has_name;
    if (holds_signals) stop_signals_block(&before);
    bool delivered = copy_to(&output, product) && output_file_commit(&output);
    output_file_discard(&output);
    if (holds_signals) pthread_sigmask(SIG_SETMASK, &before, NULL);
    return delivered || cannot_write(tools->options->language, path);
}

/* Returns only if the simulation could not start. */
static bool become_simulation(const Toolchain *tools, Unit *unit) {
    const CompilerOptions *options = tools->options;
    options->run_arguments[0] = default_output(options, &unit->arena);
    setenv("ALGSIM_LANG", in_english(unit->language) ? "en" : "pt", true);
    handle_write_signals(SIG_DFL);
    return toolchain_execute(tools, options->run_arguments);
}

static bool write_assembly(Unit *unit, const Toolchain *tools) {
    FILE *assembly = toolchain_create(tools, tools->assembly);
    if (!assembly) return false;
    fputs(assembly_mark, assembly);
    bool written = pipeline_run(unit, tools->options, assembly);
    return toolchain_finish(tools, assembly) && written;
}

static int build(Unit *unit, const Toolchain *tools, const char *output) {
    const CompilerOptions *options = tools->options;
    Goal goal = options->goal;
    bool built = write_assembly(unit, tools) && flush_standard_output(options->language) &&
                 (goal == GOAL_ASSEMBLY ||
                  (toolchain_assemble(tools) && (goal == GOAL_OBJECT || toolchain_link(tools))));
    if (!built) return STATUS_ERROR;
    if (output && !spares_other_files(options, output)) return STATUS_USAGE;
    if (output && !deliver(tools, output)) return STATUS_ERROR;
    return goal != GOAL_RUN || become_simulation(tools, unit) ? STATUS_SUCCESS : STATUS_ERROR;
}

static bool print_translation(Unit *unit, const CompilerOptions *options) {
    unit->keeps_uses = true;
    if (!pipeline_run(unit, options, NULL)) return false;
    bool translated =
        translate(unit, in_english(options->target), stdout) ||
        DRIVER_ERROR(unit->language, "'%s' mudaria de sentido com as palavras da outra língua",
                     "'%s' would change its meaning with the other language's words",
                     options->source);
    diagnostics_print(unit, stderr);
    return translated && flush_standard_output(unit->language);
}

static int compile(Unit *unit, CompilerOptions *options) {
    if (!unit_read(unit, options->source)) {
        DRIVER_ERROR(options->language, "não foi possível ler '%s': %s", "could not read '%s': %s",
                     options->source, language_error(options->language, errno));
        return STATUS_ERROR;
    }
    guess_language(unit);
    options->language = (Language)(unit->language & LANGUAGE_EN);
    if (options->goal == GOAL_TRANSLATE)
        return print_translation(unit, options) ? STATUS_SUCCESS : STATUS_ERROR;
    if (options->goal == GOAL_CHECK || options->goal == GOAL_DUMP)
        return pipeline_run(unit, options, NULL) && flush_standard_output(options->language)
                   ? STATUS_SUCCESS
                   : STATUS_ERROR;
    const char *output = output_path(options, &unit->arena);
    if (output && !spares_sources(options, output)) return STATUS_USAGE;
    Toolchain tools;
    if (!toolchain_open(&tools, options, &unit->arena)) return STATUS_ERROR;
    int status = build(unit, &tools, output);
    toolchain_close(&tools);
    return status;
}

int main(int argc, char **argv) {
    CompilerOptions options;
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
    if (options.goal == GOAL_SERVER)
        return server_run(options.language, options.language_is_given, PACKAGE_VERSION,
                          options.warnings_are_errors)
                   ? STATUS_SUCCESS
                   : STATUS_ERROR;
    Unit unit = {.language = options.language,
                 .language_is_given = options.language_is_given,
                 .warnings_are_errors = options.warnings_are_errors};
    int status = compile(&unit, &options);
    unit_free(&unit);
    return status;
}
