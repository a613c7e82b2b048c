/* The program's three standard streams are temporary files, so neither side can block the other. */
#include "report/tool.h"

#include "base/scratch_file.h"
#include "report/quoting.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { STREAMS = 3 };

static const struct {
    const char *program, *package, *version_option;
} tools[] = {[TOOL_GNUPLOT] = {"gnuplot", "gnuplot-nox", "--version"},
             [TOOL_GRAPHVIZ] = {"dot", "graphviz", "-V"}};

typedef struct ToolArguments {
    const char *first, *second; /* the second may be NULL */
} ToolArguments;

/* Returns an errno value, or 0 with the program's wait status. */
static int spawn_and_wait(Tool tool, ToolArguments given, FILE *const *streams, int *status) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < STREAMS; i++)
        posix_spawn_file_actions_adddup2(&actions, fileno(streams[i]), i);
    char *arguments[] = {(char *)tools[tool].program, (char *)given.first, (char *)given.second,
                         NULL};
    /* Where SIGCHLD is ignored, the system discards the child's status. */
    struct sigaction before;
    sigaction(SIGCHLD, &(struct sigaction){.sa_handler = SIG_DFL}, &before);
    pid_t child;
    int error = posix_spawnp(&child, arguments[0], &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (!error && TEMP_FAILURE_RETRY(waitpid(child, status, 0)) < 0) error = errno;
    sigaction(SIGCHLD, &before, NULL);
    return error;
}

static char *could_not_run(Tool tool, int error, Language language) {
    const char *program = tools[tool].program, *package = tools[tool].package;
    if (error != ENOENT)
        return memory_printf(TR(language, "não foi possível executar o programa '%s': %s",
                                "could not run the program '%s': %s"),
                             program, language_error(language, error));
    return memory_printf(TR(language,
                            "falta o programa '%s', que desenha esta figura; instale o pacote %s "
                            "(sudo apt install %s)",
                            "the program '%s', which draws this picture, is missing; install the "
                            "package %s (sudo apt install %s)"),
                         program, package, package);
}

static char *failed(Tool tool, int status, FILE *errors, Language language) {
    char said[500];
    rewind(errors);
    said[fread(said, 1, sizeof said - 1, errors)] = '\0';
    if (!*said)
        snprintf(said, sizeof said, TR(language, "saiu com o código %d", "it left with status %d"),
                 WEXITSTATUS(status));
    Arena arena = {0};
    char *cause = memory_printf(
        TR(language, "o programa '%s' falhou: %s", "the program '%s' failed: %s"),
        tools[tool].program,
        WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : quote_plain(&arena, said));
    arena_free(&arena);
    return cause;
}

static void copy_all(FILE *from, FILE *to) {
    char block[1 << 14];
    rewind(from);
    for (size_t size; (size = fread(block, 1, sizeof block, from));) fwrite(block, 1, size, to);
}

static char *run(Tool tool, ToolArguments arguments, const char *script, FILE *picture,
                 Language language) {
    FILE *streams[STREAMS] = {NULL};
    bool ready = true;
    for (int i = 0; i < STREAMS && ready; i++) ready = (streams[i] = scratch_file_open());
    ready = ready && fputs(script, streams[STDIN_FILENO]) >= 0 &&
            fseek(streams[STDIN_FILENO], 0, SEEK_SET) == 0;
    int status = 0, error = ready ? spawn_and_wait(tool, arguments, streams, &status) : errno;

    char *cause = NULL;
    if (!ready)
        cause = scratch_error(language, error);
    else if (error)
        cause = could_not_run(tool, error, language);
    else if (status != 0)
        cause = failed(tool, status, streams[STDERR_FILENO], language);
    else if (picture)
        copy_all(streams[STDOUT_FILENO], picture);
    for (int i = 0; i < STREAMS; i++)
        if (streams[i]) fclose(streams[i]);
    return cause;
}

char *tool_draw(Tool tool, const char *format, const char *script, FILE *picture,
                Language language) {
    ToolArguments arguments = {"--default-settings",
                               NULL}; /* whatever the user's ~/.gnuplot says */
    if (tool == TOOL_GRAPHVIZ)
        arguments = strcmp(format, "png") == 0 ? (ToolArguments){"-Tpng", "-Gdpi=160"}
                                               : (ToolArguments){"-Tsvg", NULL};
    return run(tool, arguments, script, picture, language);
}

char *tool_check(Tool tool, Language language) {
    return run(tool, (ToolArguments){tools[tool].version_option, NULL}, "", NULL, language);
}
