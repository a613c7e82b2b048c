#include "core/job.h"

#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

enum { READ_SIZE = 1 << 16, GRACE_MS = 2000 };

#define PROGRESS_PREFIX "progresso "

static void end_error_line(Job *job) {
    GString *line = job->error_line;
    if (g_str_has_prefix(line->str, PROGRESS_PREFIX))
        job->progress = g_ascii_strtod(line->str + strlen(PROGRESS_PREFIX), NULL);
    else
        transcript_add(&job->errors, line->str, line->len);
    g_string_truncate(line, 0);
}

static void add_errors(Job *job, const char *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        g_string_append_c(job->error_line, bytes[i]);
        if (bytes[i] == '\n' || job->error_line->len == READ_SIZE) end_error_line(job);
    }
}

static void await_one_less(Job *job) {
    if (--job->awaited) return;
    end_error_line(job);
    job->succeeded = g_subprocess_get_successful(job->process);
    if (g_subprocess_get_if_signaled(job->process))
        job->signal = g_subprocess_get_term_sig(job->process);
    if (job->on_end) job->on_end(job, job->listener);

    g_clear_handle_id(&job->kill_timer, g_source_remove);
    g_object_unref(job->process);
    g_string_free(job->error_line, TRUE);
    transcript_clear(&job->output);
    transcript_clear(&job->errors);
    g_free(job);
}

static void on_bytes(GObject *pipe, GAsyncResult *result, void *job);

/* At a low priority, so that a flood of output starves neither drawing nor the keyboard. */
static void read_more(Job *job, GInputStream *pipe) {
    g_input_stream_read_bytes_async(pipe, READ_SIZE, G_PRIORITY_DEFAULT_IDLE, NULL, on_bytes, job);
}

static void on_bytes(GObject *source, GAsyncResult *result, void *data) {
    Job *job = data;
    GInputStream *pipe = G_INPUT_STREAM(source);
    g_autoptr(GBytes) chunk = g_input_stream_read_bytes_finish(pipe, result, NULL);
    size_t size = 0;
    const char *bytes = chunk ? g_bytes_get_data(chunk, &size) : NULL;
    if (!size) {
        await_one_less(job);
        return;
    }
    if (pipe == g_subprocess_get_stdout_pipe(job->process))
        transcript_add(&job->output, bytes, size);
    else
        add_errors(job, bytes, size);
    read_more(job, pipe);
}

static void on_process_exit(GObject *process, GAsyncResult *result, void *job) {
    g_subprocess_wait_finish(G_SUBPROCESS(process), result, NULL);
    await_one_less(job);
}

/* A group of its own lets one signal reach the linker or gnuplot too. */
static void prepare_child(G_GNUC_UNUSED void *unused) {
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

Job *job_start(const char *const *command, const char *folder, const char *const *variables,
               JobEnded *on_end, void *listener, GError **error) {
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);
    g_subprocess_launcher_set_cwd(launcher, folder);
    g_subprocess_launcher_set_child_setup(launcher, prepare_child, NULL, NULL);
    for (; *variables; variables++) {
        g_auto(GStrv) pair = g_strsplit(*variables, "=", 2);
        g_subprocess_launcher_setenv(launcher, pair[0], pair[1], TRUE);
    }
    GSubprocess *process = g_subprocess_launcher_spawnv(launcher, command, error);
    if (!process) return NULL;

    Job *job = g_new(Job, 1);
    *job = (Job){.progress = -1,
                 .process = process,
                 .error_line = g_string_new(""),
                 .awaited = 3,
                 .on_end = on_end,
                 .listener = listener};
    transcript_init(&job->output);
    transcript_init(&job->errors);
    read_more(job, g_subprocess_get_stdout_pipe(process));
    read_more(job, g_subprocess_get_stderr_pipe(process));
    g_subprocess_wait_async(process, NULL, on_process_exit, job);
    return job;
}

static void signal_group(Job *job, int signal) {
    const char *id = g_subprocess_get_identifier(job->process); /* NULL once it has ended */
    if (id) kill(-(pid_t)g_ascii_strtoll(id, NULL, 10), signal);
}

static void insist(Job *job) {
    g_clear_handle_id(&job->kill_timer, g_source_remove);
    signal_group(job, SIGKILL);
}

static gboolean on_grace_over(void *job) {
    insist(job);
    return G_SOURCE_REMOVE;
}

void job_stop(Job *job) {
    if (job->was_stopped) return;
    job->was_stopped = true;
    signal_group(job, SIGTERM);
    job->kill_timer = g_timeout_add(GRACE_MS, on_grace_over, job);
}

void job_abandon(Job *job) {
    job->on_end = NULL;
    insist(job);
}
