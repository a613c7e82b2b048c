/* `defina`: what the program sets, and the command line after it, in; a simulation's settings out.
 */
#include "data/times.h"
#include "program/session.h"
#include "random/draws.h"
#include "runtime/variables.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_FOR_PRECISION = 100000 };

/* NULL unless the command line has a value for it in this scenario. */
static const ReportValue *given_setting(const Scenario *scenario, AlgSimSetting setting) {
    const Plan *plan = &scenario->session->plan;
    for (size_t i = 0; i < plan->inputs.count; i++)
        if (plan->inputs.items[i].setting == (int)setting && scenario->given[i].known)
            return &scenario->given[i];
    return NULL;
}

static double as_number(const ReportValue *value) {
    return value->type == ALGSIM_TYPE_REAL ? value->word.real : (double)value->word.integer;
}

static void store(Scenario *scenario, AlgSimSetting setting, double value, int line) {
    Results *settings = &scenario->next->results;
    switch (setting) {
    case ALGSIM_SETTING_HORIZON: settings->horizon = value; break;
    case ALGSIM_SETTING_CUSTOMERS: settings->customers = value; break;
    case ALGSIM_SETTING_WARMUP:
        settings->warmup_is_automatic = isnan(value);
        settings->warmup = isnan(value) ? 0 : value;
        break;
    case ALGSIM_SETTING_REPLICATIONS: settings->replications = (uint64_t)value; break;
    case ALGSIM_SETTING_PRECISION: settings->precision = value; break;
    case ALGSIM_SETTING_CONFIDENCE: settings->confidence = value; break;
    case ALGSIM_SETTING_SEED: settings->seed = (uint64_t)value; break;
    default: break;
    }
    scenario->settings[setting] = value;
    scenario->settings_made |= UINT64_C(1) << setting;
    scenario->setting_lines[setting] = line;
}

double settings_number(const Scenario *scenario, AlgSimSetting setting) {
    return scenario->settings_made >> setting & 1 ? scenario->settings[setting] : NAN;
}

PeriodSettings settings_of_periods(const Scenario *scenario) {
    const Options *options = &scenario->session->options;
    const Results *settings = &(scenario->next ? scenario->next : scenario->last)->results;
    int64_t flags = scenario->sim.program->flags;
    bool are_shown = options->looks.periods || (options->metric && strrchr(options->metric, ']') &&
                                                !strrchr(options->metric, ']')[1]);
    bool are_read = flags & ALGSIM_READS_PERIODS;
    return (PeriodSettings){.length = settings_number(scenario, ALGSIM_SETTING_PERIOD),
                            .cycle = settings_number(scenario, ALGSIM_SETTING_CYCLE),
                            .start_hour = settings_number(scenario, ALGSIM_SETTING_START_HOUR),
                            .warmup = settings->warmup,
                            .horizon = settings->horizon,
                            .customers = settings->customers,
                            .length_line = scenario->setting_lines[ALGSIM_SETTING_PERIOD],
                            .cycle_line = scenario->setting_lines[ALGSIM_SETTING_CYCLE],
                            .are_required = options->looks.periods,
                            .are_read = are_shown || are_read,
                            /* A merge may ask for them. */
                            .has_histograms = are_shown || options->share.count ||
                                              (are_read && flags & ALGSIM_READS_PERCENTILES)};
}

static void store_unit(Outcome *outcome, const char *unit) {
    free(outcome->unit);
    outcome->results.unit = outcome->unit = memory_printf("%s", unit ? unit : "");
}

void algsim_define(AlgSim *sim, AlgSimSetting setting, double value, int line) {
    if (given_setting(sim->scenario, setting)) return;
    ENFORCE(sim, line, rule_setting, setting, value);
    store(sim->scenario, setting, value, line);
}

void algsim_define_unit(AlgSim *sim, const char *unit) { store_unit(sim->scenario->next, unit); }

void algsim_define_automatic_warmup(AlgSim *sim, int line) {
    store(sim->scenario, ALGSIM_SETTING_WARMUP, NAN, line);
}

double algsim_queue_setting(AlgSim *sim, AlgSimSetting setting, double value, int line) {
    const ReportValue *given = given_setting(sim->scenario, setting);
    if (given) return as_number(given);
    ENFORCE(sim, line, rule_setting, setting, value);
    return value;
}

DataClock settings_data_clock(AlgSim *sim) {
    Scenario *scenario = sim->scenario;
    const ReportValue *given = given_setting(scenario, ALGSIM_SETTING_UNIT);
    const char *unit = given                                    ? given->word.pointer
                       : scenario->next && scenario->next->unit ? scenario->next->unit
                       : scenario->early_unit                   ? scenario->early_unit
                                                                : "min";
    if (sim == &scenario->sim && !(scenario->next && scenario->next->unit))
        scenario->unit_of_data = time_unit(unit);
    return (DataClock){unit, settings_number(scenario, ALGSIM_SETTING_START_HOUR)};
}

/* The main program may have read times before a unit that depends on its variables was known. */
static void check_unit_of_data(Scenario *scenario, int line) {
    if (scenario->unit_of_data != 0 &&
        scenario->unit_of_data != time_unit(scenario->next->results.unit))
        FAIL(&scenario->sim, line,
             "o programa leu tempos de um arquivo antes de a unidade ser conhecida; escreva as "
             "definições sem variáveis, ou dê -D unidade=%s",
             "the program read times from a file before the unit was known; write the settings "
             "without variables, or give -D unidade=%s",
             scenario->next->results.unit);
    scenario->unit_of_data = 0;
}

void settings_gather(Scenario *scenario, int line) {
    AlgSim *sim = &scenario->sim;
    scenario->settings_made = 0;
    if (sim->program->configure) sim->program->configure(sim);
    for (AlgSimSetting setting = 0; setting < ALGSIM_SETTING_MEAN_INTERVAL; setting++) {
        const ReportValue *given = given_setting(scenario, setting);
        if (given && setting == ALGSIM_SETTING_UNIT)
            store_unit(scenario->next, given->word.pointer);
        else if (given)
            store(scenario, setting, given->type == ALGSIM_TYPE_TEXT ? NAN : as_number(given), 0);
    }
    check_unit_of_data(scenario, line);
    Results *settings = &scenario->next->results;
    if (!isnan(settings_number(scenario, ALGSIM_SETTING_START_HOUR)) &&
        time_unit(settings->unit) == 0)
        FAIL(sim, scenario->setting_lines[ALGSIM_SETTING_START_HOUR],
             "hora_inicial pede uma unidade de tempo, como \"s\", \"min\" ou \"h\", e não \"%s\"",
             "hora_inicial needs a unit of time, such as \"s\", \"min\" or \"h\", not \"%s\"",
             settings->unit);
    if (!isnan(settings->precision) &&
        !(scenario->settings_made >> ALGSIM_SETTING_REPLICATIONS & 1))
        settings->replications = MOST_FOR_PRECISION;
    int warmup_line = scenario->setting_lines[ALGSIM_SETTING_WARMUP];
    ENFORCE(sim, warmup_line ? warmup_line : line, rule_window, settings->warmup,
            settings->horizon);
}

static void try_settings(AlgSim *sim, void *unused) {
    (void)unused;
    draws_restart(sim->draws, 0);
    variables_start(sim, NULL);
    sim->program->configure(sim);
}

/* The settings are tried out in silence before the program starts. One that reads a variable fails
 * there, which is why `configure` gives the seed first. */
uint64_t settings_early_seed(Scenario *scenario) {
    const ReportValue *given = given_setting(scenario, ALGSIM_SETTING_SEED);
    AlgSim *sim = &scenario->sim;
    scenario->next = outcome_new();
    sim->muted = true;
    if (sim->program->configure) context_try(sim, try_settings, NULL);
    sim->muted = false;
    uint64_t seed = given ? (uint64_t)as_number(given) : scenario->next->results.seed;
    if (scenario->next->unit)
        scenario->early_unit = arena_printf(&scenario->arena, "%s", scenario->next->unit);
    scenario->unit_of_data = 0;
    outcome_free(scenario->next);
    scenario->next = NULL;
    return seed;
}
