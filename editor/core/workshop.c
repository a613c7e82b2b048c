#include "core/workshop.h"

#include "core/disk.h"

#include <sys/stat.h>

const PictureKind picture_kinds[PICTURE_COUNT] = {
    [PICTURE_PLOT] = {"--plot", "plot.png", "gnuplot", "gnuplot-nox"},
    [PICTURE_DIAGRAM] = {"--diagram", "diagram.png", "dot", "graphviz"}};

bool picture_can_be_drawn(Picture picture) {
    g_autofree char *program = g_find_program_in_path(picture_kinds[picture].program);
    return program != NULL;
}

char *workshop_path(const Workshop *workshop, const char *file) {
    return g_build_filename(workshop->folder, file, NULL);
}

/* The one beside the editor is of the same version, so it comes before any on PATH. */
static char *find_compiler(void) {
    g_autofree char *editor = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(editor ? editor : "/");
    g_autofree char *beside = g_build_filename(folder, "algsimc", NULL);
    char *found = g_find_program_in_path(beside);
    return found ? found : g_find_program_in_path("algsimc");
}

static void could_not_start(Workshop *workshop, const char *cause) {
    g_autofree char *message =
        g_strdup_printf(SAY("erro: não foi possível executar: %s", "error: cannot run: %s"), cause);
    workshop->on_end(workshop->step, NULL, message, workshop->listener);
}

static void on_job_end(Job *job, void *data) {
    Workshop *workshop = data;
    workshop->job = NULL;
    g_autofree char *errors = transcript_text(&job->errors);
    workshop->on_end(workshop->step, job, errors, workshop->listener);
}

static void start(Workshop *workshop, const char *const *command, const char *folder) {
    /* The temporary files of a program that is killed then go away with the workshop. */
    g_autofree char *temporary = g_strconcat("TMPDIR=", workshop->folder, NULL);
    g_autofree char *csv =
        g_strconcat("ALGSIM_CSV_COPY=", workshop->folder, "/" WORKSHOP_CSV, NULL);
    const char *variables[] = {
        temporary, csv, "ALGSIM_PROGRESS=lines",
        workshop->step == STEP_LIST ? "ALGSIM_LIST_PARAMETERS=1" : "ALGSIM_LIST_PARAMETERS=", NULL};
    g_autoptr(GError) error = NULL;
    workshop->job = job_start(command, folder, variables, on_job_end, workshop, &error);
    if (!workshop->job) could_not_start(workshop, error->message);
}

void workshop_take(Workshop *workshop, Step step) {
    g_autofree char *compiler = find_compiler();
    g_autofree char *program = workshop_path(workshop, WORKSHOP_PROGRAM);
    const char *const commands[][6] = {
        [STEP_CHECK] = {compiler, "--check", WORKSHOP_SOURCE},
        [STEP_COMPILE] = {compiler, WORKSHOP_SOURCE, "-o", WORKSHOP_PROGRAM},
        [STEP_LIST] = {program},
        [STEP_ASSEMBLY] = {compiler, "-S", WORKSHOP_SOURCE, "-o", "/dev/stdout"}};
    workshop->step = step;
    if (compiler)
        start(workshop, commands[step], workshop->folder);
    else
        could_not_start(workshop,
                        SAY("o compilador algsimc não está ao lado do editor nem no PATH",
                            "the compiler algsimc is neither beside the editor nor on PATH"));
}

void workshop_simulate(Workshop *workshop, char *const *options, const char *data_folder) {
    g_autoptr(GPtrArray) command = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(command, workshop_path(workshop, WORKSHOP_PROGRAM));
    for (; *options; options++) g_ptr_array_add(command, g_strdup(*options));
    for (Picture picture = 0; picture < PICTURE_COUNT; picture++) {
        if (!picture_can_be_drawn(picture)) continue;
        g_ptr_array_add(command, g_strdup(picture_kinds[picture].option));
        g_ptr_array_add(command, workshop_path(workshop, picture_kinds[picture].file));
    }
    g_ptr_array_add(command, NULL);
    workshop->step = STEP_SIMULATE;
    start(workshop, (const char *const *)command->pdata, data_folder);
}

void workshop_abandon(Workshop *workshop) { g_clear_pointer(&workshop->job, job_abandon); }

void workshop_begin(Workshop *workshop, const char *text, Step first) {
    workshop_abandon(workshop);
    workshop->step = first;
    disk_remove(workshop->folder);
    g_mkdir_with_parents(workshop->folder, S_IRWXU);
    g_autofree char *source = workshop_path(workshop, WORKSHOP_SOURCE);
    g_autoptr(GError) error = NULL;
    if (disk_write(source, text, strlen(text), false, &error))
        workshop_take(workshop, first);
    else
        could_not_start(workshop, error->message);
}
