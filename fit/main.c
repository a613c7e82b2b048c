/* algsim-fit: a column of data in, an expression for a model out. */
#include "base/output_file.h"
#include "config.h"
#include "data/times.h"
#include "report/tool.h"
#include "study.h"

#include <errno.h>
#include <gsl/gsl_errno.h>
#include <math.h>
#include <stdlib.h>

enum { STATUS_USAGE = 2, FEWEST_VALUES = 3 };

typedef struct FitCommand {
    int argc;
    char **argv;
    FitStudy study;
    OutputFile plot;
    bool is_well_formed;
} FitCommand;

/* Instants count from midnight, so that their hours and days can be told. */
static DataClock clock_of(AlgSim *sim) { return (DataClock){((FitStudy *)sim)->options.unit, 0}; }

static const DataColumn *read_column(FitStudy *study, const char *typed, bool instants) {
    const char *name = !typed                     ? ""
                       : fit_column_number(typed) ? JOIN(&study->page, "#%s", typed)
                                                  : typed;
    const DataColumn *column =
        (instants ? data_instants : data_column)(&study->sim, study->options.file, name, 0);
    study->has_times |= column->kind != DATA_NUMBERS;
    return column;
}

static const double *differences(FitStudy *study, const DataColumn *column) {
    const DataColumn *other = read_column(study, study->options.minus, false);
    if (other->count != column->count || other->kind != column->kind)
        FAIL(&study->sim, 0,
             "%s: as duas colunas devem ter tantos valores uma quanto a outra, e do mesmo tipo",
             "%s: the two columns must have as many values as each other, and of one kind",
             column->file);
    if (column->has_serial_dates && other->has_serial_dates)
        FAIL(&study->sim, 0,
             "%s: as duas colunas parecem datas guardadas como números, cuja diferença sairia em "
             "dias; formate-as como data e hora",
             "%s: the two columns look like dates stored as numbers, whose difference would be in "
             "days; format them as dates and times",
             column->file);
    double *values = NEW_ARRAY(&study->page.arena, double, column->count);
    for (size_t i = 0; i < column->count; i++) {
        values[i] = column->values[i] - other->values[i];
        values[i] += data_days_between(&study->sim, column, other, values[i], 0, 0);
    }
    return values;
}

/* A difference of large times has noise in its last digits, which would hide its ties. */
static const double *without_noise(FitStudy *study, const double *values, size_t count,
                                   double largest) {
    double *clean = NEW_ARRAY(&study->page.arena, double, count);
    double scale = study->has_times ? 1000 * time_unit(study->options.unit)
                                    : pow(10, 13 - ceil(log10(largest + 1e-100)));
    for (size_t i = 0; i < count; i++) clean[i] = round(values[i] * scale) / scale;
    return clean;
}

static void fit_distributions(FitStudy *study) {
    const FitOptions *options = &study->options;
    const DataColumn *column = read_column(study, options->column, options->gaps);
    study->are_gaps = options->gaps ||
                      ((column->kind == DATA_TIMESTAMPS || column->is_of_day) && !options->minus);
    if (study->are_gaps) column = read_column(study, options->column, true);
    size_t count = column->count;
    double largest = 0;
    for (size_t i = 0; i < count; i++) largest = fmax(largest, fabs(column->values[i]));
    if (largest > 1e15)
        FAIL(&study->sim, 0, "%s: há valores acima do limite de 1e15",
             "%s: there are values above the limit of 1e15", column->file);
    const double *values = column->values;
    if (study->are_gaps || options->minus) {
        values = study->are_gaps ? gaps_between(study, column, &count) : differences(study, column);
        if (study->tick == 0) values = without_noise(study, values, count, largest);
    }
    if (count < FEWEST_VALUES)
        FAIL(&study->sim, 0, "%s: um ajuste pede ao menos %d valores, e há %zu",
             "%s: a fit needs at least %d values, and there are %zu", column->file, FEWEST_VALUES,
             count);
    if (study->are_gaps)
        study->title = SAY(&study->page, "%s (intervalos)", "%s (gaps)", study->title);
    if (options->minus) study->title = JOIN(&study->page, "%s - %s", study->title, options->minus);
    study->ranking = ranking_new(values, count, !study->has_times && !study->are_gaps);
    study->dependence = dependence_find(values, count);
    print_fits(study);
}

static void find_rates(FitStudy *study) {
    const FitOptions *options = &study->options;
    const DataColumn *instants = read_column(study, options->column, true);
    double unit = time_unit(options->unit), hour = isnan(instants->start_hour) ? 0 : HOUR / unit;
    if (hour == 0 && !isnan(options->start_hour))
        FAIL(&study->sim, 0, "--start-hour pede uma coluna de horários",
             "--start-hour needs a column of clock times");
    bool has_cycle = !isnan(options->cycle);
    study->request = (RatesRequest){options->period, has_cycle ? options->cycle : DAY / unit, hour,
                                    options->start_hour * hour, has_cycle};
    study->rates = rates_find(instants, study->request);
    print_rates(study);
}

static _Noreturn void fail_writing(AlgSim *sim, const char *path) {
    FAIL(sim, 0, "não foi possível gravar '%s' (%s)", "cannot write '%s' (%s)", path,
         language_error(sim->language, errno));
}

static void check_tool(FitStudy *study, char *cause) {
    if (!cause) return;
    const char *copy = JOIN(&study->page, "%s", cause);
    free(cause);
    context_fail(&study->sim, 0, "%s", copy);
}

static void run(AlgSim *sim, void *argument) {
    FitCommand *command = argument;
    FitStudy *study = &command->study;
    const FitOptions *options = &study->options;
    fit_options_read(sim, command->argc, command->argv, &study->options);
    command->is_well_formed = true;
    if (options->help) fit_options_help(sim->language);
    if (options->version) puts("algsim-fit (" PACKAGE_NAME ") " PACKAGE_VERSION);
    if (options->help || options->version) return;

    study->page = (Page){.stream = stdout, .language = sim->language};
    study->title = options->column ? JOIN(&study->page, "%s: %s", options->file, options->column)
                                   : options->file;
    data_store_set_clock(sim->data, clock_of);
    data_store_add_output(sim->data, options->plot);
    if (options->plot) {
        check_tool(study, tool_check(TOOL_GNUPLOT, sim->language));
        if (!output_file_open(&command->plot, options->plot, false))
            fail_writing(sim, options->plot);
    }
    bool has_periods = !isnan(options->period);
    (has_periods ? find_rates : fit_distributions)(study);
    if (fflush(stdout) != 0 || ferror(stdout)) fail_writing(sim, "/dev/stdout");
    if (!options->plot) return;
    const char *script = (has_periods ? plot_of_rates : plot_of_fit)(study);
    check_tool(study, tool_draw(TOOL_GNUPLOT, options->plot_format, script, command->plot.stream,
                                sim->language));
    if (!output_file_commit(&command->plot)) fail_writing(sim, options->plot);
}

int main(int argc, char **argv) {
    static const AlgSimProgram program = {.file = "algsim-fit"};
    /* A search may try arguments that a special function refuses; its NAN then counts as no fit. */
    gsl_set_error_handler_off();
    FitCommand command = {argc, argv,
                          .study.sim = {.program = &program,
                                        .language = language_from_environment(),
                                        .data = data_store_new()}};
    FitStudy *study = &command.study;
    bool succeeded = context_try(&study->sim, run, &command);
    if (!succeeded) fprintf(stderr, "%s\n", study->sim.failure);
    output_file_discard(&command.plot);
    ranking_free(&study->ranking);
    rates_free(&study->rates);
    arena_free(&study->page.arena);
    data_store_free(study->sim.data);
    free(study->sim.failure);
    return succeeded ? EXIT_SUCCESS : command.is_well_formed ? EXIT_FAILURE : STATUS_USAGE;
}
