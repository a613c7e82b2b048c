/* The checker goes check, compile, list; the runner goes compile, list, assembly, simulate. */
#include "window/running.h"

#include "window/code_view.h"
#include "window/dialogs.h"
#include "window/resources.h"

enum { TYPING_PAUSE_MS = 400, PROGRESS_MS = 200, MOST_OUTPUT_SHOWN_LIVE = 32 << 10 };

static void enable(Editor *editor, const char *action, bool enabled) {
    GAction *found = g_action_map_lookup_action(G_ACTION_MAP(editor->window), action);
    g_simple_action_set_enabled(G_SIMPLE_ACTION(found), enabled);
}

static bool has_figures(const ResultsPane *results) {
    if (!results->csv) return false;
    size_t size;
    const char *csv = g_bytes_get_data(results->csv, &size);
    return size && memchr(csv, '\n', size - 1); /* a line after the header */
}

static void set_running(Editor *editor, bool running, const char *status) {
    if (!running) g_clear_handle_id(&editor->progress_timer, g_source_remove);
    enable(editor, "run", !running);
    enable(editor, "animate", !running);
    enable(editor, "stop", running);
    enable(editor, "export-csv", has_figures(editor->results));
    gtk_label_set_text(editor->status, status);
    gtk_progress_bar_set_fraction(editor->progress, 0);
    gtk_widget_set_visible(GTK_WIDGET(editor->progress), running);
}

static void show_parameters(Editor *editor, const Job *listing) {
    g_autofree char *list = transcript_text(&listing->output);
    g_autofree char *source = editor_text(editor);
    fields_set_parameters(editor->fields, parameters_read(list, source));
}

static void on_checker_step(BuildStep step, const Job *job, const char *errors, void *data) {
    Editor *editor = data;
    if (step == STEP_CHECK) {
        problem_list_clear(editor->problems);
        problem_list_add(editor->problems, errors);
    }
    if (!job || !job->succeeded) return;
    if (step == STEP_LIST)
        show_parameters(editor, job);
    else
        build_folder_take(&editor->checker, step + 1);
}

static void cancel_check(Editor *editor) {
    g_clear_handle_id(&editor->check_timer, g_source_remove);
    build_folder_abandon(&editor->checker);
}

static void set_text_run(Editor *editor, const char *text) {
    g_free(editor->text_run);
    editor->text_run = g_strdup(text);
    results_mark_outdated(editor->results, false);
}

static gboolean on_typing_pause(void *data) {
    Editor *editor = data;
    editor->check_timer = 0;
    g_autofree char *text = editor_text(editor);
    /* Undoing may have brought back the text that ran. */
    if (g_strcmp0(text, editor->text_run) == 0) results_mark_outdated(editor->results, false);
    if (text[strspn(text, " \t\r\n")])
        build_folder_begin(&editor->checker, text, STEP_CHECK);
    else
        problem_list_clear(editor->problems);
    return G_SOURCE_REMOVE;
}

static void on_text_changed(Editor *editor) {
    results_mark_outdated(editor->results, editor->text_run != NULL);
    cancel_check(editor);
    editor->check_timer = g_timeout_add(TYPING_PAUSE_MS, on_typing_pause, editor);
}

static gboolean show_progress(void *data) {
    Editor *editor = data;
    const Job *job = editor->runner.job;
    if (job->progress > 0)
        gtk_progress_bar_set_fraction(editor->progress, job->progress);
    else
        gtk_progress_bar_pulse(editor->progress);
    if (editor->runner.step == STEP_SIMULATE && job->output.size > editor->output_shown &&
        editor->output_shown < MOST_OUTPUT_SHOWN_LIVE) {
        editor->output_shown = job->output.size;
        results_show_text(editor->results->report, &job->output);
    }
    return G_SOURCE_CONTINUE;
}

/* A text that was never saved has no folder, but may be an example that reads data. */
static char *data_folder(Editor *editor) {
    if (editor->document.path) {
        char *folder = g_path_get_dirname(editor->document.path);
        if (g_file_test(folder, G_FILE_TEST_IS_DIR)) return folder;
        g_free(folder);
    }
    resources_unpack_data(editor->runner.folder);
    return g_strdup(editor->runner.folder);
}

static void give_up(Editor *editor, const char *status) {
    set_text_run(editor, NULL);
    results_clear(editor->results, status);
    set_running(editor, false, status);
}

static void simulate(Editor *editor) {
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) options = fields_options(editor->fields, &error);
    if (!options) {
        problem_list_add(editor->problems, error->message);
        give_up(editor, SAY("Corrija o campo e execute de novo.", "Fix the field and run again."));
        return;
    }
    gtk_label_set_text(editor->status, SAY("Simulando…", "Simulating…"));
    g_autofree char *folder = data_folder(editor);
    build_folder_simulate(&editor->runner, options, folder);
}

static char *verdict(const Editor *editor, const Job *job) {
    if (job->was_stopped) return g_strdup(SAY("Interrompido.", "Stopped."));
    if (job->signal)
        return g_strdup_printf(
            SAY("O sistema encerrou a execução: %s.", "The system ended the run: %s."),
            g_strsignal(job->signal));
    if (job->succeeded || editor->results->csv)
        return g_strdup_printf(SAY("Concluído em %.1f s.", "Finished in %.1f s."),
                               (double)(g_get_monotonic_time() - editor->run_start) /
                                   G_USEC_PER_SEC);
    return g_strdup(editor->runner.step == STEP_SIMULATE
                        ? SAY("A simulação parou com um erro.", "The simulation ended in an error.")
                        : SAY("O programa tem erros. Clique em um deles para ir à linha.",
                              "The program has errors. Click one to go to its line."));
}

/* A simulation writes its CSV and then draws. So if it fails with the CSV there, its last message
 * only says why there are no pictures, as in a program that simulates nothing. That message is cut
 * from `errors` and returned. */
static char *take_excuse(const Editor *editor, const Job *job, char *errors) {
    g_autofree char *csv = build_folder_path(&editor->runner, BUILD_CSV);
    char *line_break = strrchr(g_strchomp(errors), '\n');
    char *last_line = line_break ? line_break + 1 : errors;
    g_autoptr(GPtrArray) last = problems_read(last_line);
    if (job->succeeded || job->signal || !last->len || !g_file_test(csv, G_FILE_TEST_EXISTS))
        return g_strdup(SAY("Esta execução não deu figuras.", "This run gave no pictures."));
    *last_line = '\0';
    const char *message = ((Problem *)last->pdata[0])->message->str, *cause = strstr(message, ": ");
    return g_strdup(cause ? cause + strlen(": ") : message);
}

static void show_report(Editor *editor, const Job *job, const char *status) {
    Language language = (Language)(language_from_environment() | source_words(editor->text_run));
    if (job->output.size)
        results_show_text(editor->results->report, &job->output);
    else
        code_view_load(editor->results->report,
                       !editor->results->csv
                           ? status
                           : TR(language,
                                "O programa não escreveu nada.\nPara ver o relatório, ponha "
                                "'imprimeRelatorio();' depois de 'simule;'",
                                "The program wrote nothing.\nTo see the report, put "
                                "'imprimeRelatorio();' after 'simule;'"));
}

static void show_animation(Editor *editor, const char *excuse) {
    g_autofree char *page = build_folder_path(&editor->runner, BUILD_ANIMATION);
    if (g_file_test(page, G_FILE_TEST_EXISTS))
        dialog_show_page(editor->window, page);
    else
        dialog_tell(editor->window, SAY("Não há animação", "There is no animation"), excuse);
}

static void conclude(Editor *editor, const Job *job, const char *errors) {
    ResultsPane *results = editor->results;
    g_autofree char *messages = g_strdup(job->was_stopped ? "" : errors);
    g_autofree char *excuse = take_excuse(editor, job, messages);
    problem_list_add(editor->problems, messages);
    results_collect(results, &editor->runner, excuse);
    g_autofree char *status = verdict(editor, job);
    show_report(editor, job, status);

    if (has_figures(results)) {
        g_auto(GStrv) metrics = parameters_metrics(results->csv);
        fields_set_metrics(editor->fields, metrics);
    }
    if (!results->pictures[PICTURE_PLOT].png)
        results_turn_to(results, TAB_REPORT);
    else if (fields_make_sweep(editor->fields))
        results_turn_to(results, TAB_PLOT);
    set_running(editor, false, status);
    if (editor->runner.animates && !job->was_stopped)
        show_animation(editor, results->csv ? excuse : status);
}

static void on_runner_step(BuildStep step, const Job *job, const char *errors, void *data) {
    Editor *editor = data;
    if (job && step == STEP_SIMULATE) {
        conclude(editor, job, errors);
        return;
    }
    bool good = job && job->succeeded && !job->was_stopped;
    if (step == STEP_COMPILE) problem_list_clear(editor->problems);
    if (step == STEP_COMPILE || !good) problem_list_add(editor->problems, errors);
    if (!good) {
        g_autofree char *status = job ? verdict(editor, job) : g_strdup(errors);
        give_up(editor, status);
    } else if (step == STEP_ASSEMBLY) {
        results_show_text(editor->results->assembly, &job->output);
        simulate(editor);
    } else {
        if (step == STEP_LIST) show_parameters(editor, job);
        build_folder_take(&editor->runner, step + 1);
    }
}

static void start(Editor *editor, bool animates) {
    cancel_check(editor); /* its answer would erase the run's errors */
    results_clear(editor->results, "");
    set_running(editor, true, SAY("Compilando…", "Compiling…"));
    editor->run_start = g_get_monotonic_time();
    editor->output_shown = 0;
    editor->progress_timer = g_timeout_add(PROGRESS_MS, show_progress, editor);
    g_autofree char *text = editor_text(editor);
    set_text_run(editor, text);
    editor->runner.animates = animates;
    build_folder_begin(&editor->runner, text, STEP_COMPILE);
}

void running_start(Editor *editor) { start(editor, false); }

void running_animate(Editor *editor) { start(editor, true); }

void running_stop(Editor *editor) {
    gtk_label_set_text(editor->status, SAY("Parando…", "Stopping…"));
    job_stop(editor->runner.job);
}

void running_reset(Editor *editor) {
    build_folder_abandon(&editor->runner);
    problem_list_clear(editor->problems);
    fields_reset(editor->fields);
    set_text_run(editor, NULL);
    results_clear(editor->results,
                  SAY("Clique em Executar, ou aperte F5, para ver os resultados aqui.",
                      "Click Run, or press F5, to see the results here."));
    set_running(editor, false, "");
}

void running_set_up(Editor *editor) {
    const char *folder = editor->session->folder;
    editor->checker =
        (BuildFolder){g_build_filename(folder, "check", NULL), on_checker_step, .listener = editor};
    editor->runner =
        (BuildFolder){g_build_filename(folder, "run", NULL), on_runner_step, .listener = editor};
    g_signal_connect_swapped(editor->buffer, "changed", G_CALLBACK(on_text_changed), editor);
}

void running_tear_down(Editor *editor) {
    cancel_check(editor);
    build_folder_abandon(&editor->runner);
    g_clear_handle_id(&editor->progress_timer, g_source_remove);
    g_free(editor->checker.folder);
    g_free(editor->runner.folder);
}
