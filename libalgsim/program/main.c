/* A simulation's entry point. The first thread runs no program code: it sets the session up, waits
 * for its end or for a signal, and completes the files. That is how Ctrl-C stops even a loop that
 * never ends. */
#include "base/stop_signals.h"
#include "data/column.h"
#include "program/help.h"
#include "program/session.h"
#include "program/sharding.h"

#include <poll.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <unistd.h>

enum { STATUS_ERROR = 1, STATUS_USAGE = 2, STATUS_SIGNAL = 128 };
enum { REPEAT_NS = 30000000 };

typedef struct Command {
    int argc;
    char **argv;
    Session session;
    int status_on_failure, signal;
    bool completed; /* every scenario ran to its end */
} Command;

static bool answer_question(AlgSim *sim, const Command *command) {
    const Options *options = &command->session.options;
    const char *list = getenv("ALGSIM_LIST_PARAMETERS");
    if (options->help)
        help_print(stdout, sim->program, sim->program->file, sim->language);
    else if (options->version)
        help_print_version(stdout, sim->program);
    else if (list && strcmp(list, "1") == 0)
        help_list_parameters(stdout, sim->program);
    else
        return false;
    return true;
}

static void make_plan(AlgSim *sim, Command *command) {
    Session *session = &command->session;
    Options *options = &session->options;
    plan_start(&session->plan, sim->program);
    command->status_on_failure = STATUS_ERROR;
    if (options->scenarios) plan_add_file(sim, &session->plan, options->scenarios);
    command->status_on_failure = STATUS_USAGE;
    LIST_EACH (assignment, options->assignments)
        plan_add_assignment(sim, &session->plan, assignment);
    plan_finish(sim, &session->plan);
    if (options->share.count && session->plan.has_random_seed)
        FAIL(sim, 0,
             "--shard não aceita uma semente random, pois todas as fatias precisam da mesma",
             "--shard cannot take a random seed, since all the shards need the same one");
    if (!options->merge) return;

    command->status_on_failure = STATUS_ERROR;
    shards_open(sim, &session->shards, options->shard_paths.items, options->shard_paths.count);
    sharding_adopt(sim, &session->shards, options, &session->plan);
    command->status_on_failure = STATUS_USAGE;
    options_check(sim, options);
    options->threads = 1; /* the files are read from start to end */
}

/* A long run must not end by finding that its pictures cannot be made. */
static void prepare_pictures(AlgSim *sim, Session *session) {
    const PicturePaths *pictures = &session->options.pictures;
    options_refuse(sim, &session->options, pictures_check_programs(pictures, sim->language));
    const char *paths[] = {pictures->plot, pictures->html, pictures->diagram};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        struct stat status;
        OutputFile trial;
        if (!paths[i] || (stat(paths[i], &status) == 0 && S_ISFIFO(status.st_mode))) continue;
        if (!output_file_open(&trial, paths[i], false)) output_refuse(sim, paths[i]);
        output_file_discard(&trial);
    }
    session->pictures =
        pictures_new(pictures, &session->report_options, session->plan.scenario_count);
}

static void open_outputs(AlgSim *sim, Session *session) {
    const Options *options = &session->options;
    const Plan *plan = &session->plan;
    session->report_options = (ReportOptions){.format = options->looks.format,
                                              .language = sim->language,
                                              .algorithm = sim->program->name,
                                              .columns = plan->columns,
                                              .column_count = plan->inputs.count,
                                              .per_replication = options->measuring.per_replication,
                                              .periods = options->looks.periods,
                                              .compact = plan->scenario_count > 1,
                                              .metric = options->metric};
    output_open(sim, &session->output, &session->report_options, options->output,
                plan->scenario_count, options->share.count);
    if (options->trace && !output_file_open(&session->trace, options->trace, false))
        output_refuse(sim, options->trace);
    if (options->animation && !output_file_open(&session->animation, options->animation, false))
        output_refuse(sim, options->animation);
    if (options->customers && !output_file_open(&session->customers, options->customers, false))
        output_refuse(sim, options->customers);
    session->output.keeps_text = options->pictures.html;
    if (options_want_pictures(options)) prepare_pictures(sim, session);
}

/* Returns the signal that came first, or 0. */
static int await_end(Session *session, int signals) {
    Progress *progress = &session->output.progress;
    struct pollfd events[] = {{session->output.ended, POLLIN, 0}, {signals, POLLIN, 0}};
    for (bool first = true; poll(events, COUNT_OF(events), progress_delay(progress, first)) <= 0;
         first = false)
        progress_show(progress, ((double)session->scenarios_run +
                                 thread_pool_progress(session->thread_pool)) /
                                    (double)session->plan.scenario_count);
    struct signalfd_siginfo signal;
    if (events[0].revents || read(signals, &signal, sizeof signal) != sizeof signal) return 0;
    return (int)signal.ssi_signo;
}

/* timeout(1) and make signal both the process and its group, which is not a second Ctrl-C. */
static void forget_repeats(const sigset_t *signals) {
    while (sigtimedwait(signals, NULL, &(struct timespec){.tv_nsec = REPEAT_NS}) > 0) {
    }
}

static void run_scenarios(AlgSim *sim, Command *command) {
    Session *session = &command->session;
    session->data = data_store_new();
    data_store_set_clock(session->data, settings_data_clock);
    OutputPaths outputs = options_outputs(&session->options);
    for (size_t i = 0; i < COUNT_OF(outputs.paths); i++)
        data_store_add_output(session->data, outputs.paths[i]);
    session->thread_pool = thread_pool_new(session->options.threads);
    session->task = (Task){scenario_run_all, session, .openings = session->plan.scenario_count};

    /* The threads inherit the mask. It is lifted before the wind-up, which a reader that has
     * stalled can hold back, so that a second Ctrl-C ends the process outright. */
    sigset_t before, stops = stop_signals_block(&before);
    sigaddset(&stops, SIGNAL_OUT_OF_MEMORY);
    pthread_sigmask(SIG_BLOCK, &stops, NULL);
    int signals = signalfd(-1, &stops, SFD_CLOEXEC);
    bool started = signals >= 0 && thread_pool_start(session->thread_pool, &session->task);
    if (started) command->signal = await_end(session, signals);
    if (signals >= 0) close(signals);
    if (command->signal) forget_repeats(&stops);
    if (command->signal == SIGNAL_OUT_OF_MEMORY) sigaddset(&before, SIGNAL_OUT_OF_MEMORY);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    if (!started)
        FAIL(sim, 0, "faltam memória ou recursos do sistema para iniciar a simulação",
             "there is not enough memory or system resources to start the simulation");

    ordered_output_salvage(session->output.ordered);
    progress_pause(&session->output.progress);
    progress_resume(&session->output.progress);
}

static void run_command(AlgSim *sim, void *argument) {
    Command *command = argument;
    Session *session = &command->session;
    command->status_on_failure = STATUS_USAGE;
    options_read(sim, &session->options, command->argc, command->argv);
    if (answer_question(sim, command)) {
        command->status_on_failure = STATUS_ERROR;
        if (fflush(stdout)) output_refuse(sim, NULL);
        return;
    }
    options_check(sim, &session->options);
    make_plan(sim, command);
    command->status_on_failure = STATUS_ERROR;
    open_outputs(sim, session);
    run_scenarios(sim, command);
    if (command->signal) {
        output_interrupt(sim, &session->output);
        return;
    }
    command->completed = session->output.finished == session->plan.scenario_count;
    if (command->completed) shards_expect_end(sim, &session->shards);
    /* A run that failed keeps its views, which may show why. */
    if (!command->completed) views_commit(sim, session);
    output_complete(sim, &session->output);
    if (command->completed) views_commit(sim, session);
    LIST_PUSH(session->output.text, '\0');
    if (session->pictures) pictures_write(sim, session->pictures, session->output.text.items);
}

/* For when some thread is still in program code, and may be using any of the session. */
static void remove_drafts(Session *session) {
    if (session->output.file.draft_has_name) unlink(session->output.file.draft);
    if (session->trace.draft_has_name) unlink(session->trace.draft);
    if (session->animation.draft_has_name) unlink(session->animation.draft);
    if (session->customers.draft_has_name) unlink(session->customers.draft);
    if (session->output.copy.file.draft_has_name) unlink(session->output.copy.file.draft);
}

static void free_session(Session *session) {
    output_close(&session->output);
    output_file_discard(&session->trace);
    output_file_discard(&session->animation);
    output_file_discard(&session->customers);
    if (session->pictures) pictures_free(session->pictures);
    outcome_free(session->baseline);
    if (session->data) data_store_free(session->data);
    shards_close(&session->shards);
    arena_free(&session->plan.arena);
    arena_free(&session->options.arena);
}

int algsim_main(const AlgSimProgram *program, int argc, char **argv) {
    /* A closed pipe and a file too large become failed writes, which get a message. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    /* Complaints about the command line name the command rather than the source. */
    AlgSimProgram as_command = *program;
    as_command.file = argc > 0 ? argv[0] : program->name;
    AlgSim sim = {.program = &as_command,
                  .language = language_of_program(program->flags & ALGSIM_IN_ENGLISH)};
    Command command = {argc, argv, .session.program = program};

    int status = context_try(&sim, run_command, &command) ? 0 : command.status_on_failure;
    if (status) fprintf(stderr, "%s\n", sim.failure);
    if (status == STATUS_USAGE)
        fprintf(stderr, TR(sim.language, "Veja %s --help.\n", "See %s --help.\n"), as_command.file);
    if (command.signal == SIGNAL_OUT_OF_MEMORY) status = STATUS_ERROR;
    free(sim.failure);

    Session *session = &command.session;
    bool is_idle =
        !session->thread_pool || thread_pool_dismiss(session->thread_pool, command.completed);
    if (is_idle)
        free_session(session);
    else
        remove_drafts(session);
    /* A shell stops its loop only for a command that died of the signal. */
    if (command.signal && command.signal != SIGNAL_OUT_OF_MEMORY) {
        raise(command.signal);
        status = STATUS_SIGNAL + command.signal; /* it is ignored, or the host program handles it */
    }
    if (!is_idle) _exit(status);
    return status;
}
