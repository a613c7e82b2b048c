#include "core/build_folder.h"

#include "core/disk.h"

#include <sys/stat.h>

const PictureKind picture_kinds[PICTURE_COUNT] = {
    [PICTURE_PLOT] = {"--plot", "plot.png", "gnuplot", "gnuplot-nox"},
    [PICTURE_DIAGRAM] = {"--diagram", "diagram.png", "dot", "graphviz"}};

bool picture_can_be_drawn(Picture picture) {
    g_autofree char *program = g_find_program_in_path(picture_kinds[picture].program);
    return program != NULL;
}

char *build_folder_path(const BuildFolder *build, const char *file) {
    return g_build_filename(build->folder, file, NULL);
}

/* The one beside the editor is of the same version, so it comes before any on PATH. */
static char *find_compiler(void) {
    g_autofree char *editor = g_file_read_link("/proc/self/exe", NULL);
    g_autofree char *folder = g_path_get_dirname(editor ? editor : "/");
    g_autofree char *beside = g_build_filename(folder, "algsimc", NULL);
    char *found = g_find_program_in_path(beside);
    return found ? found : g_find_program_in_path("algsimc");
}

static void could_not_start(BuildFolder *build, const char *cause) {
    g_autofree char *message =
        g_strdup_printf(SAY("erro: não foi possível executar: %s", "error: cannot run: %s"), cause);
    build->on_end(build->step, NULL, message, build->listener);
}

static void on_job_end(Job *job, void *data) {
    BuildFolder *build = data;
    build->job = NULL;
    g_autofree char *errors = transcript_text(&job->errors);
    build->on_end(build->step, job, errors, build->listener);
}

static void start(BuildFolder *build, const char *const *command, const char *folder) {
    /* The temporary files of a program that is killed then go away with the folder. */
    g_autofree char *temporary = g_strconcat("TMPDIR=", build->folder, NULL);
    g_autofree char *csv = g_strconcat("ALGSIM_CSV_COPY=", build->folder, "/" BUILD_CSV, NULL);
    const char *variables[] = {
        temporary, csv, "ALGSIM_PROGRESS=lines",
        build->step == STEP_LIST ? "ALGSIM_LIST_PARAMETERS=1" : "ALGSIM_LIST_PARAMETERS=", NULL};
    g_autoptr(GError) error = NULL;
    build->job = job_start(command, folder, variables, on_job_end, build, &error);
    if (!build->job) could_not_start(build, error->message);
}

void build_folder_take(BuildFolder *build, BuildStep step) {
    g_autofree char *compiler = find_compiler();
    g_autofree char *program = build_folder_path(build, BUILD_PROGRAM);
    const char *const commands[][6] = {
        [STEP_CHECK] = {compiler, "--check", BUILD_SOURCE},
        [STEP_COMPILE] = {compiler, BUILD_SOURCE, "-o", BUILD_PROGRAM},
        [STEP_LIST] = {program},
        [STEP_ASSEMBLY] = {compiler, "-S", BUILD_SOURCE, "-o", "/dev/stdout"}};
    build->step = step;
    if (compiler)
        start(build, commands[step], build->folder);
    else
        could_not_start(build,
                        SAY("o compilador algsimc não está ao lado do editor nem no PATH",
                            "the compiler algsimc is neither beside the editor nor on PATH"));
}

void build_folder_simulate(BuildFolder *build, char *const *options, const char *data_folder) {
    g_autoptr(GPtrArray) command = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(command, build_folder_path(build, BUILD_PROGRAM));
    for (; *options; options++) g_ptr_array_add(command, g_strdup(*options));
    for (Picture picture = 0; picture < PICTURE_COUNT; picture++) {
        if (!picture_can_be_drawn(picture)) continue;
        g_ptr_array_add(command, g_strdup(picture_kinds[picture].option));
        g_ptr_array_add(command, build_folder_path(build, picture_kinds[picture].file));
    }
    if (build->animates) {
        g_ptr_array_add(command, g_strdup("--animation"));
        g_ptr_array_add(command, build_folder_path(build, BUILD_ANIMATION));
    }
    g_ptr_array_add(command, NULL);
    build->step = STEP_SIMULATE;
    start(build, (const char *const *)command->pdata, data_folder);
}

void build_folder_abandon(BuildFolder *build) { g_clear_pointer(&build->job, job_abandon); }

void build_folder_begin(BuildFolder *build, const char *text, BuildStep first) {
    build_folder_abandon(build);
    build->step = first;
    disk_remove(build->folder);
    g_mkdir_with_parents(build->folder, S_IRWXU);
    g_autofree char *source = build_folder_path(build, BUILD_SOURCE);
    g_autoptr(GError) error = NULL;
    if (disk_write(source, text, strlen(text), false, &error))
        build_folder_take(build, first);
    else
        could_not_start(build, error->message);
}
