/* The calls that declare sources, centres and the rest. */
#include "base/checksum.h"
#include "model/complaint.h"
#include "model/draft.h"

#include <math.h>
#include <string.h>

Model *draft_model(AlgSim *sim) {
    if (!sim->describing)
        FAIL(sim, 0, "o modelo só pode ser descrito dentro de describe",
             "the model can only be described inside describe");
    return sim->describing;
}

Members draft_members(AlgSim *sim, AlgSimName name, int64_t member, int line) {
    const Model *model = draft_model(sim);
    const Declaration *declared = &model->declarations.items[name];
    if (member == ALGSIM_WHOLE)
        return (Members){declared->first, declared->first + declared->count};
    size_t index = model_member(sim, model, name, member, line);
    return (Members){index, index + 1};
}

static AlgSimName declare(Model *model, Declaration declaration) {
    declaration.checksum = checksum_of_name(declaration.name);
    ARENA_PUSH(&model->arena, model->declarations, declaration);
    return (AlgSimName)model->declarations.count - 1;
}

static AlgSimName declare_one(Model *model, DeclarationKind kind, const char *name, size_t index,
                              int line) {
    return declare(
        model, (Declaration){.kind = kind, .name = name, .first = index, .count = 1, .line = line});
}

/* A count of NAN declares a scalar. */
static AlgSimName declare_many(AlgSim *sim, Declaration declaration, double count) {
    declaration.is_array = !isnan(count);
    if (declaration.is_array)
        ENFORCE(sim, declaration.line, rule_member_count, declaration.name, count);
    declaration.count = declaration.is_array ? (size_t)count : 1;
    return declare(draft_model(sim), declaration);
}

static const char *member_name(Model *model, const Declaration *declared, size_t member) {
    return declared->is_array ? arena_printf(&model->arena, "%s[%zu]", declared->name, member)
                              : declared->name;
}

AlgSimName algsim_source_array(AlgSim *sim, const char *name, double count, bool closed, int line) {
    Model *model = draft_model(sim);
    AlgSimName declaration = declare_many(
        sim,
        (Declaration){
            .kind = DECLARED_SOURCE, .name = name, .first = model->sources.count, .line = line},
        count);
    const Declaration *declared = &model->declarations.items[declaration];
    for (size_t i = 1; i <= declared->count; i++) {
        Source source = {.name = member_name(model, declared, i),
                         .line = line,
                         .declaration = declaration,
                         .written_as = declaration,
                         .closed = closed,
                         .first_class = model->classes.count};
        /* The source is its own class, until algsim_line splits it; class_count stays 0 meanwhile.
         */
        ARENA_PUSH(
            &model->arena, model->classes,
            (CustomerClass){.name = source.name, .source = model->sources.count, .share = 1});
        ARENA_PUSH(&model->arena, model->sources, source);
    }
    return declaration;
}

AlgSimName algsim_source(AlgSim *sim, const char *name, int line) {
    return algsim_source_array(sim, name, NAN, false, line);
}

AlgSimName algsim_population(AlgSim *sim, const char *name, int line) {
    return algsim_source_array(sim, name, NAN, true, line);
}

void draft_name_source(Model *model, Source *source) {
    const Declaration *array = &model->declarations.items[source->declaration];
    if (!array->is_array) return;
    size_t index = (size_t)(source - model->sources.items);
    int64_t member = (int64_t)(index - array->first) + 1;
    source->declaration = declare_one(model, DECLARED_SOURCE, source->name, index, source->line);
    model->declarations.items[source->declaration].member = member;
}

AlgSimName algsim_source_member(AlgSim *sim, AlgSimName array, int64_t member, int line) {
    Model *model = draft_model(sim);
    Source *source = &model->sources.items[model_member(sim, model, array, member, line)];
    draft_name_source(model, source);
    return source->declaration;
}

Members draft_classes(AlgSim *sim, AlgSimName name) {
    const Model *model = draft_model(sim);
    size_t first = model_class(model, name);
    return (Members){first, first + model->declarations.items[name].count};
}

AlgSimName algsim_line(AlgSim *sim, AlgSimName source, const char *name, double share, int line) {
    Model *model = draft_model(sim);
    if (model->sources.count != 1)
        FAIL(sim, line, "filas só vale num modelo de uma única fonte",
             "filas is only for a model with a single source");
    size_t index = model->sources.items[model->declarations.items[source].first].class_count++;
    model->classes.count = index;
    ARENA_PUSH(&model->arena, model->classes, (CustomerClass){.name = name, .share = share});
    return declare_one(model, DECLARED_LINE, name, index, line);
}

static AlgSimName declare_centres(AlgSim *sim, const char *name, double count, int line) {
    Model *model = draft_model(sim);
    AlgSimName declaration = declare_many(
        sim,
        (Declaration){
            .kind = DECLARED_CENTRE, .name = name, .first = model->centres.count, .line = line},
        count);
    const Declaration *declared = &model->declarations.items[declaration];
    size_t total = model->centres.count + declared->count;
    if (total > ALGSIM_MAX_CENTRES)
        FAIL(sim, line, "o modelo passa do limite de %d centros",
             "the model exceeds the limit of %d centres", ALGSIM_MAX_CENTRES);
    /* One step for a large array, since an arena keeps what a list outgrows. */
    if (declared->count > model->centres.room) {
        model->centres.room = total + 16;
        model->centres.items = arena_copy(&model->arena, model->centres.items, model->centres.count,
                                          model->centres.room, sizeof(Centre));
    }
    for (size_t i = 1; i <= declared->count; i++) {
        Centre centre = {.name = member_name(model, declared, i),
                         .line = line,
                         .declaration = declaration,
                         .member = declared->is_array ? (int64_t)i : 0};
        ARENA_PUSH(&model->arena, model->centres, centre);
    }
    return declaration;
}

AlgSimName algsim_centre(AlgSim *sim, const char *name, int line) {
    return declare_centres(sim, name, NAN, line);
}

AlgSimName algsim_centre_array(AlgSim *sim, const char *name, double count, int line) {
    ENFORCE(sim, line, rule_member_count, name, count);
    return declare_centres(sim, name, count, line);
}

int64_t algsim_member_count(AlgSim *sim, AlgSimName array) {
    return (int64_t)draft_model(sim)->declarations.items[array].count;
}

static AlgSimName declare_measures(AlgSim *sim, Measure measure, double count, int line) {
    Model *model = draft_model(sim);
    AlgSimName declaration = declare_many(sim,
                                          (Declaration){.kind = DECLARED_MEASURE,
                                                        .name = measure.name,
                                                        .first = model->measures.count,
                                                        .line = line},
                                          count);
    const Declaration *declared = &model->declarations.items[declaration];
    for (size_t i = 1; i <= declared->count; i++) {
        measure.name = member_name(model, declared, i);
        measure.member = declared->is_array ? (int64_t)i : 0;
        ARENA_PUSH(&model->arena, model->measures, measure);
    }
    return declaration;
}

AlgSimName algsim_measure_array(AlgSim *sim, const char *name, double count, bool over_time,
                                int line) {
    return declare_measures(
        sim, (Measure){name, over_time ? MEASURE_OVER_TIME : MEASURE_OBSERVED, NULL, 0}, count,
        line);
}

AlgSimName algsim_result_array(AlgSim *sim, const char *name, double count, AlgSimFunction value,
                               int line) {
    return declare_measures(sim, (Measure){name, MEASURE_RESULT, value, 0}, count, line);
}

AlgSimName algsim_measure(AlgSim *sim, const char *name, bool over_time, int line) {
    return algsim_measure_array(sim, name, NAN, over_time, line);
}

AlgSimName algsim_result(AlgSim *sim, const char *name, AlgSimFunction value, int line) {
    return algsim_result_array(sim, name, NAN, value, line);
}

static AlgSimName declare_counted(AlgSim *sim, Declaration declaration, double count,
                                  size_t *total) {
    declaration.first = *total;
    Model *model = sim->describing;
    declaration.first_queue = model->passive_queues.count;
    AlgSimName name = declare_many(sim, declaration, count);
    const Declaration *declared = &model->declarations.items[name];
    *total += declared->count;
    for (size_t i = 1; i <= declared->count; i++)
        ARENA_PUSH(&model->arena, model->passive_queues,
                   (PassiveQueue){member_name(model, declared, i), name, 0, NULL});
    return name;
}

AlgSimName algsim_semaphore(AlgSim *sim, const char *name, double count, double value, int line) {
    ENFORCE(sim, line, rule_range, spelt(sim->language, "semaforo"), RANGE_COUNT, value);
    return declare_counted(
        sim, (Declaration){.kind = DECLARED_SEMAPHORE, .name = name, .level = value, .line = line},
        count, &draft_model(sim)->semaphore_count);
}

AlgSimName algsim_channel(AlgSim *sim, const char *name, double count, double capacity, int line) {
    ENFORCE(sim, line, rule_range, spelt(sim->language, "capacidade"), RANGE_COUNT_OR_INFINITE,
            capacity);
    return declare_counted(
        sim, (Declaration){.kind = DECLARED_CHANNEL, .name = name, .level = capacity, .line = line},
        count, &draft_model(sim)->channel_count);
}

AlgSimName algsim_team(AlgSim *sim, const char *name, double count, int line) {
    Model *model = draft_model(sim);
    size_t total = model->teams.count;
    AlgSimName team = declare_counted(
        sim, (Declaration){.kind = DECLARED_TEAM, .name = name, .line = line}, count, &total);
    const Declaration *declared = &model->declarations.items[team];
    for (size_t i = 0; i < declared->count; i++)
        ARENA_PUSH(&model->arena, model->teams,
                   (Centre){.name = model->passive_queues.items[declared->first_queue + i].name,
                            .line = line,
                            .declaration = team,
                            .member = declared->is_array ? (int64_t)i + 1 : 0});
    return team;
}

AlgSimName algsim_class(AlgSim *sim, const char *name, int line) {
    Model *model = draft_model(sim);
    model->calls_program = true;
    ARENA_PUSH(&model->arena, model->classes, (CustomerClass){.name = name, .is_sourceless = true});
    return declare_one(model, DECLARED_LINE, name, model->classes.count - 1, line);
}

AlgSimName algsim_stage(AlgSim *sim, const AlgSimProcess *process, int line) {
    Model *model = draft_model(sim);
    model->calls_program = true;
    ARENA_PUSH(&model->arena, model->stages, (Stage){.process = process});
    return declare_one(model, DECLARED_STAGE, process->name, model->stages.count - 1, line);
}

void algsim_used_by_processes(AlgSim *sim, AlgSimName centre, bool held) {
    Members members = draft_members(sim, centre, ALGSIM_WHOLE, 0);
    Model *model = sim->describing;
    model->calls_program = true;
    for (size_t i = members.first; i < members.end; i++) {
        model->centres.items[i].held |= held;
        model->centres.items[i].visited |= !held;
        model->centres.items[i].needs_service |= !held;
    }
}

void algsim_used_for(AlgSim *sim, AlgSimName centre, AlgSimCentreUse use) {
    Members members = draft_members(sim, centre, ALGSIM_WHOLE, 0);
    Model *model = sim->describing;
    model->calls_program = true;
    for (size_t i = members.first; i < members.end; i++) {
        model->centres.items[i].use = use;
        model->centres.items[i].servers_unknown |= use == ALGSIM_USE_ACTORS;
        model->centres.items[i].visited |= use == ALGSIM_USE_OWN_WORK;
    }
}

void algsim_used_by(AlgSim *sim, AlgSimName centre, const char *process) {
    draft_members(sim, centre, ALGSIM_WHOLE, 0);
    Model *model = sim->describing;
    ARENA_PUSH(&model->arena, model->declarations.items[centre].users, process);
}

void algsim_on_leaving(AlgSim *sim, AlgSimName centre, AlgSimProcedure action) {
    Members members = draft_members(sim, centre, ALGSIM_WHOLE, 0);
    sim->describing->calls_program = true;
    for (size_t i = members.first; i < members.end; i++)
        sim->describing->centres.items[i].on_leaving = action;
}

void algsim_give_attribute(AlgSim *sim, AlgSimName source, int slot, const char *name,
                           const AlgSimValue *value) {
    Model *model = draft_model(sim);
    while (model->attribute_names.count <= (size_t)slot)
        ARENA_PUSH(&model->arena, model->attribute_names, "");
    model->attribute_names.items[slot] = name;
    if (!value) return;
    Members members = draft_members(sim, source, ALGSIM_WHOLE, 0);
    for (size_t i = members.first; i < members.end; i++)
        ARENA_PUSH(&model->arena, model->sources.items[i].attributes, (Attribute){slot, value});
}

void algsim_may_end(AlgSim *sim, AlgSimName source) {
    if (source == ALGSIM_NO_NAME) {
        draft_model(sim)->may_close = true;
        return;
    }
    Members members = draft_members(sim, source, ALGSIM_WHOLE, 0);
    for (size_t i = members.first; i < members.end; i++)
        sim->describing->sources.items[i].may_end = true;
}

void algsim_serve_as_arrived(AlgSim *sim, AlgSimName centre) {
    Members members = draft_members(sim, centre, ALGSIM_WHOLE, 0);
    for (size_t i = members.first; i < members.end; i++)
        sim->describing->centres.items[i].serves_as_arrived = true;
}

void algsim_single_queue(AlgSim *sim, const char *name, double population, int line) {
    ENFORCE(sim, line, rule_setting, ALGSIM_SETTING_POPULATION, population);
    draft_model(sim)->single_queue = name;
    sim->describing->single_queue_population = population;
}

void algsim_event_labels(AlgSim *sim, const char *arrival, const char *start, const char *end) {
    const char *labels[] = {arrival, start, end};
    memcpy(draft_model(sim)->event_labels, labels, sizeof labels);
}

void algsim_drawn_by_code(AlgSim *sim, const AlgSimValue *distribution) {
    Model *model = draft_model(sim);
    ARENA_PUSH(&model->arena, model->drawn_by_code, distribution);
}

void algsim_drawn_once(AlgSim *sim, const AlgSimValue *distribution) {
    Model *model = draft_model(sim);
    ARENA_PUSH(&model->arena, model->drawn_once, distribution);
}

void algsim_random_hold(AlgSim *sim, double time, double count, int line) {
    Model *model = draft_model(sim);
    double mean = time / count;
    if (mean > model->longest_hold && mean < INFINITY) {
        model->longest_hold = mean;
        model->longest_hold_line = line;
    }
}
