/* Sets up the teams and the operated centres of a replication, and reads their counts. */
#include "engine/operations/jockeying.h"
#include "engine/operations/teams.h"
#include "engine/sampler.h"
#include "model/teams.h"

#include <math.h>

static Operations *new_operations(Engine *engine, CentreState *centre) {
    centre->operations = NEW(&engine->arena, Operations);
    link_init(&centre->operations->by_age);
    return centre->operations;
}

static Candidates *new_candidates(Engine *engine, CentreState *all, const Indices *chosen) {
    Candidates *candidates = NEW(&engine->arena, Candidates);
    candidates->items = NEW_ARRAY(&engine->arena, Candidate, chosen->count);
    LIST_EACH (index, *chosen)
        candidates->items[candidates->count++] =
            (Candidate){.who = &all[*index], .among = candidates};
    return candidates;
}

static void open_team(Engine *engine, CentreState *team, const Centre *spec) {
    team->spec = spec;
    team->features = FEATURE_OPERATED | FEATURE_TEAM | (engine->run->trace ? FEATURE_TRACED : 0U);
    team->owner = (Owner){spec->declaration, spec->member, team};
    new_operations(engine, team);
    servers_init(engine, team);
}

/* Every team starts as free. */
static Candidates *list_teams(Engine *engine, CentreState *centre) {
    const Indices *teams = &centre->spec->teams;
    if (!teams->count) return new_candidates(engine, centre, &(Indices){(size_t[]){0}, 1, 1});
    if (centre > engine->centres && indices_equal(teams, &centre[-1].spec->teams))
        return centre[-1].operations->candidates;
    Candidates *candidates = new_candidates(engine, engine->teams, teams);
    double servers = 0;
    for (size_t i = 0; i < teams->count; i++) {
        candidates->items[i].first_server = (uint32_t)fmin(servers, INT32_MAX);
        servers += fmin(candidates->items[i].who->spec->servers, ALGSIM_MAX_SERVERS);
        index_set_add(&candidates->free, &engine->arena, i);
    }
    return candidates;
}

/* Every centre starts as dropped. */
static Candidates *list_centres(Engine *engine, const CentreState *team) {
    const Centre *spec = team->spec;
    bool takes_oldest =
        value_number(spec->property[ALGSIM_PROPERTY_CHOICE], 0) == ALGSIM_CHOICE_OLDEST;
    if (team > engine->teams && indices_equal(&spec->served, &spec[-1].served) &&
        takes_oldest == team[-1].operations->candidates->takes_oldest)
        return team[-1].operations->candidates;
    Candidates *candidates = new_candidates(engine, engine->centres, &spec->served);
    candidates->takes_oldest = takes_oldest;
    LIST_EACH (centre, *candidates) teams_drop(centre);
    return candidates;
}

static ValueSampler *new_sampler(Engine *engine, const CentreState *centre, ClassValue given) {
    if (!given.value) return NULL;
    ValueSampler *sampler = NEW(&engine->arena, ValueSampler);
    sampler_init(engine, sampler, given.value, &centre->owner, (int)given.property,
                 given.class_id + 1);
    if (given.team)
        sampler->key =
            stream_key_named(sampler->key, engine->model->teams.items[given.team - 1].name);
    return sampler;
}

/* What is given for a class and a team goes before what is given for the team alone. */
static void give_service(Engine *engine, CentreState *centre, ClassValue given,
                         ValueSampler *sampler) {
    Operations *operations = centre->operations;
    if (!operations->services)
        operations->services =
            NEW_ARRAY(&engine->arena, ValueSampler **, centre->spec->teams.count);
    ValueSampler ***own = &operations->services[centre_team_place(centre->spec, given.team - 1)];
    bool is_new = !*own;
    if (is_new) *own = NEW_ARRAY(&engine->arena, ValueSampler *, centre->class_count);
    ValueSampler **services = *own;
    for (size_t i = 0; i < centre->class_count; i++) {
        if (is_new) services[i] = centre->classes[i].service;
        if (given.class_id == NO_CLASS ? services[i] == centre->classes[i].service
                                       : centre->spec->visits.items[i].class_id == given.class_id)
            services[i] = sampler;
    }
}

static void open_class_values(Engine *engine, CentreState *centre) {
    const Centre *spec = centre->spec;
    Operations *operations = centre->operations;
    ClassOperations usual = {0};
    usual.setup = new_sampler(
        engine, centre,
        (ClassValue){ALGSIM_PROPERTY_SETUP, NO_CLASS, spec->property[ALGSIM_PROPERTY_SETUP], 0});
    usual.width = new_sampler(
        engine, centre,
        (ClassValue){ALGSIM_PROPERTY_WIDTH, NO_CLASS, spec->property[ALGSIM_PROPERTY_WIDTH], 0});
    operations->classes = NEW_ARRAY(&engine->arena, ClassOperations, centre->class_count);
    for (size_t i = 0; i < centre->class_count; i++) operations->classes[i] = usual;

    ValueSampler *sampler = NULL; /* the classes of one statement come together, and share it */
    LIST_EACH (given, spec->class_values) {
        if (class_value_is_in_visit(given)) continue;
        if (!sampler || sampler->value != given->value || sampler->property != given->property)
            sampler = new_sampler(engine, centre, *given);
        if (given->team) give_service(engine, centre, *given, sampler);
        const Visit *visit = given->team ? NULL : centre_visit(spec, given->class_id);
        if (!visit) continue;
        size_t i = (size_t)(visit - spec->visits.items);
        if (given->property == ALGSIM_PROPERTY_SETUP) operations->classes[i].setup = sampler;
        if (given->property == ALGSIM_PROPERTY_WIDTH) operations->classes[i].width = sampler;
        if (given->property != ALGSIM_PROPERTY_ASSEMBLY) continue;
        operations->classes[i].parts = (size_t)given->value->number;
        operations->parts_short++;
        if (!operations->first_part) operations->first_part = &centre->classes[i];
    }
}

static unsigned traits_of(const Engine *engine, const CentreState *centre) {
    const Centre *spec = centre->spec;
    unsigned traits = 0, of_staff = centre->features;
    LIST_EACH (team, spec->teams) of_staff |= engine->teams[*team].features;
    if (spec->teams.count) traits |= TRAIT_TEAMS;
    if (of_staff & FEATURE_NUMBERED) traits |= TRAIT_NUMBERED;
    if (centre->operations->batch_limit || centre->operations->first_part) traits |= TRAIT_TOGETHER;
    if (centre_has(spec, ALGSIM_PROPERTY_WIDTH)) traits |= TRAIT_WIDTHS;
    if (spec->pushes_out ||
        (spec->discipline == ALGSIM_DISCIPLINE_PREEMPTIVE && spec->capacity < INFINITY))
        traits |= TRAIT_RANKS;
    if (centre_has(spec, ALGSIM_PROPERTY_JOCKEYING)) traits |= TRAIT_JOCKEYING;
    if (centre->features & ~(unsigned)USUAL_FEATURES || spec->visited)
        traits |= TRAIT_RARE_FEATURES;
    return traits;
}

static bool all_leave_at_once(const Engine *engine, const CentreState *centre) {
    const Model *model = engine->model;
    const Centre *spec = centre->spec;
    if (!centre->lets_go_at_once || spec->edges[ALGSIM_OUTLET_SERVED].count || spec->forked ||
        spec->visited || model->changes_classes || engine->run->trace)
        return false;
    /* A population's members come back in the order in which they left. */
    LIST_EACH (visit, spec->visits)
        if (model->sources.items[model->classes.items[visit->class_id].source].closed) return false;
    return true;
}

static void open_operated(Engine *engine, CentreState *centre) {
    const Centre *spec = centre->spec;
    const Value *const *property = spec->property;
    Operations *operations = new_operations(engine, centre);
    operations->candidates = list_teams(engine, centre);
    open_class_values(engine, centre);
    operations->pushes_out = spec->pushes_out;
    operations->interrupted =
        (AlgSimInterrupted)value_number(property[ALGSIM_PROPERTY_INTERRUPTED], 0);
    operations->batch_limit =
        (int64_t)fmin(value_number(property[ALGSIM_PROPERTY_BATCH_LIMIT], 0), UINT32_MAX);
    operations->batch_minimum = (int64_t)value_number(property[ALGSIM_PROPERTY_BATCH_MINIMUM], 0);
    double wait = value_number(property[ALGSIM_PROPERTY_BATCH_WAIT], INFINITY);
    operations->batch_wait = wait < INFINITY ? clock_ticks(engine->scale, wait) : TICKS_NEVER;
    operations->leave_at_once = operations->batch_limit && all_leave_at_once(engine, centre);
    operations->traits = traits_of(engine, centre);
    service_choose_steps(centre);
    if (spec->teams.count) centre->allowed = centre->free = centre->duty.level = 0;
    if (property[ALGSIM_PROPERTY_JOCKEYING]) jockeying_open(engine, centre);
}

void operations_open(Engine *engine) {
    const Model *model = engine->model;
    engine->job_offset = engine->customer_size;
    if (!model->has_operations) return;
    engine->customer_size += sizeof(Job);
    engine->teams = NEW_ARRAY(&engine->arena, CentreState, model->teams.count);
    for (size_t i = 0; i < model->teams.count; i++)
        open_team(engine, &engine->teams[i], &model->teams.items[i]);
    for (size_t i = 0; i < model->centres.count; i++)
        if (model->centres.items[i].is_operated) open_operated(engine, &engine->centres[i]);
    bool compares = false;
    LIST_EACH (selector, model->selectors)
        compares |= (*selector)->selector == ALGSIM_SELECTOR_SHORTEST;
    for (size_t i = 0; i < model->teams.count; i++) {
        engine->teams[i].operations->candidates = list_centres(engine, &engine->teams[i]);
        engine->teams[i].operations->tells_centres = compares;
        if (compares) teams_tell_centres(&engine->teams[i]);
    }
}

static void add(Engine *engine, size_t row, Sum sum, double amount) {
    accumulator_add(&engine->accumulator, engine_slice(engine), row, sum, amount);
}

/* Adds the time since the last reading to a row, and returns it. */
static double post(Engine *engine, size_t row, Sum sum, TimeIntegral *integral) {
    double time = (double)integral_read(integral, engine->now) * engine->unit;
    add(engine, row, sum, time);
    return time;
}

static void post_team(Engine *engine, CentreState *team) {
    Operations *operations = team->operations;
    size_t row = team->spec->row;
    operations->duty = post(engine, row, SUM_DUTY_TIME, &team->duty);
    operations->away = post(engine, row, SUM_REPAIR_TIME, &team->repair) +
                       post(engine, row, SUM_BUSY_TIME, &team->visits.busy) +
                       post(engine, row, SUM_BLOCKED_TIME, &team->visits.blocked);
    add(engine, row, SUM_COMPLETIONS, (double)operations->completions);
    operations->completions = 0;
}

/* A centre's time on duty is that of its teams. What they spend elsewhere is no more to be had
 * than time under repair, and is added up with it. */
static void post_centre(Engine *engine, CentreState *centre) {
    Operations *operations = centre->operations;
    double here = 0;
    for (size_t i = 0; i < centre->class_count; i++) {
        ClassAtCentre *visits = &centre->classes[i];
        here += post(engine, visits->recorder.row, SUM_BUSY_TIME, &visits->busy) +
                post(engine, visits->recorder.row, SUM_BLOCKED_TIME, &visits->blocked);
        recorder_add_server_time(&visits->recorder, engine_slice(engine), SUM_COUNT,
                                 (double)integral_read(&visits->stranded, engine->now));
    }
    if (operations->batch_limit)
        add(engine, centre->spec->batch_row, SUM_COMPLETIONS, (double)operations->batches);
    operations->batches = 0;
    if (!centre->spec->teams.count) return;
    const Operations *previous = centre > engine->centres ? centre[-1].operations : NULL;
    bool shares = previous && previous->candidates == operations->candidates;
    operations->duty = shares ? previous->duty : 0;
    operations->away = shares ? previous->away : 0;
    for (size_t i = 0; !shares && i < operations->candidates->count; i++) {
        operations->duty += operations->candidates->items[i].who->operations->duty;
        operations->away += operations->candidates->items[i].who->operations->away;
    }
    add(engine, centre->spec->row, SUM_DUTY_TIME, operations->duty);
    add(engine, centre->spec->row, SUM_REPAIR_TIME, fmax(operations->away - here, 0));
}

void operations_end_slice(Engine *engine) {
    const Model *model = engine->model;
    for (size_t i = 0; i < model->teams.count; i++) post_team(engine, &engine->teams[i]);
    for (size_t i = 0; model->has_operations && i < model->centres.count; i++)
        if (engine->centres[i].operations) post_centre(engine, &engine->centres[i]);
}

#define CALL(name) .name = operations_##name
const OperationCalls operation_calls = {CALL(open),           CALL(end_slice),
                                        CALL(check_blocking), CALL(dispatch),
                                        CALL(review_early),   CALL(is_gathering),
                                        CALL(change_server),  CALL(trace_team),
                                        CALL(let_go),         CALL(withdraw),
                                        CALL(wait_so_far),    CALL(team_of),
                                        CALL(batch_size),     .compare_lines = jockeying_update};
