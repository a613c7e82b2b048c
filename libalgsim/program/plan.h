/* The scenarios of a run: -D, --sweep and --scenarios in, every combination of their values out. */
#ifndef PROGRAM_PLAN_H
#define PROGRAM_PLAN_H

#include "program/input.h"
#include "program/options.h"

typedef struct Plan {
    Arena arena;
    LIST(Input) inputs; /* the program's parameters, then the other names given */
    Language language;  /* in which the values spell their words */
    size_t axis_count;
    bool has_random_seed;

    /* Set by plan_finish. */
    uint64_t scenario_count;
    uint64_t *strides;     /* by input: the scenarios from one of its values to the next */
    ReportColumn *columns; /* by input */
} Plan;

bool plan_may_set(const AlgSimProgram *program, AlgSimSetting setting);

/* All of these fail on what cannot be used. The last axis added varies fastest. */
void plan_start(Plan *plan, const AlgSimProgram *program);
void plan_add_assignment(AlgSim *sim, Plan *plan, const Assignment *assignment);
void plan_add_file(AlgSim *sim, Plan *plan, const char *path);
void plan_finish(AlgSim *sim, Plan *plan);

/* The input of this name, without values and on a new axis, unless it is to share the last one. The
 * pointer lasts until the next call. */
Input *plan_open_input(AlgSim *sim, Plan *plan, const char *name, bool same_axis);
/* Likewise a label, on the last axis. */
Input *plan_open_label(Plan *plan, const char *name);
/* Keeps a copy. False, with the complaint, if the text does not suit the input. */
bool plan_add_value(Complaint *why, Plan *plan, Input *input, const char *text);

/* One value per input, unknown where the scenario gives none. */
void plan_scenario(const Plan *plan, uint64_t scenario, ReportValue *values);
/* Such as "carga=0.5, k=2", from the inputs that vary; to be freed. */
char *plan_describe_scenario(const Plan *plan, uint64_t scenario);

#endif
