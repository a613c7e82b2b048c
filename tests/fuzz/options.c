/* A command line, one argument a line, as the compiler and as a simulation read it. Nothing is run,
 * and no file that it names is opened. */
#include "driver/options.h"
#include "fuzz.h"
#include "program/plan.h"

#include <stdlib.h>

enum { MOST_ARGUMENTS = 32 };

typedef struct Command {
    int argc;
    char *argv[MOST_ARGUMENTS + 1];
    Options options;
    Plan plan;
} Command;

static void read_as_simulation(AlgSim *sim, void *argument) {
    Command *command = argument;
    Plan *plan = &command->plan;
    options_read(sim, &command->options, command->argc, command->argv);
    options_check(sim, &command->options);
    plan_start(plan, sim->program);
    LIST_EACH (assignment, command->options.assignments) plan_add_assignment(sim, plan, assignment);
    plan_finish(sim, plan);
    plan_scenario(plan, plan->scenario_count - 1,
                  NEW_ARRAY(&plan->arena, ReportValue, plan->inputs.count));
    free(plan_describe_scenario(plan, plan->scenario_count - 1));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *text = memory_printf("amostra\n%.*s", (int)size, (const char *)bytes);
    Command command = {0};
    for (char *rest = text; rest && command.argc < MOST_ARGUMENTS;)
        command.argv[command.argc++] = strsep(&rest, "\n");

    AlgSim sim = {.program = &fuzz_program};
    context_try(&sim, read_as_simulation, &command);
    free(sim.failure);
    arena_free(&command.plan.arena);
    arena_free(&command.options.arena);

    CompilerOptions options;
    command_line_read(&options, command.argc, command.argv);
    free(text);
    return 0;
}
