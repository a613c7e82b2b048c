/* A table, as a column of measured data and as the file of --scenarios. */
#include "data/column.h"
#include "fuzz.h"
#include "program/plan.h"

#include <math.h>
#include <stdlib.h>

typedef struct Reading {
    const char *path;
    Plan plan;
} Reading;

static void read_column(AlgSim *sim, void *argument) {
    const Reading *reading = argument;
    const DataColumn *column = data_column(sim, reading->path, "servico", 1);
    for (size_t i = 0; i < column->count; i++)
        if (!isfinite(column->values[i]) || column->values[i] < column->lowest) abort();
}

static void read_instants(AlgSim *sim, void *argument) {
    const Reading *reading = argument;
    const DataColumn *column = data_instants(sim, reading->path, "#1", 1);
    for (size_t i = 0; i < column->count; i++)
        if (!(column->values[i] >= (i ? column->values[i - 1] : 0))) abort();
}

static void read_scenarios(AlgSim *sim, void *argument) {
    Reading *reading = argument;
    plan_start(&reading->plan, sim->program);
    plan_add_file(sim, &reading->plan, reading->path);
    plan_finish(sim, &reading->plan);
    free(plan_describe_scenario(&reading->plan, reading->plan.scenario_count - 1));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    AlgSim sim = {.program = &fuzz_program, .data = data_store_new()};
    Reading reading = {.path = fuzz_file(bytes, size)};
    context_try(&sim, read_column, &reading);
    context_try(&sim, read_instants, &reading);
    context_try(&sim, read_scenarios, &reading);
    arena_free(&reading.plan.arena);
    data_store_free(sim.data);
    free(sim.failure);
    return 0;
}
