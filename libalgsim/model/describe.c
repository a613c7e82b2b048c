/* Runs the program's description, applies the rules that need the whole of it, and lays out the
 * rows of its results. */
#include "model/draft.h"
#include "model/rules.h"

#include <math.h>

static PropertySet given_properties(const Value *const *property) {
    PropertySet given = 0;
    for (int i = 0; i < ALGSIM_PROPERTY_COUNT; i++)
        given |= (PropertySet)(property[i] != NULL) << i;
    return given;
}

static void finish_single_queue(AlgSim *sim, Model *model) {
    if (model->sources.count != 1 || model->centres.count != 1)
        FAIL(sim, 0, "um modelo de uma fila tem uma fonte e um centro",
             "a one-queue model has one source and one centre");
    Source *source = model->sources.items;
    if (!source->class_count) model->classes.items[0].name = NULL;
    if (model->single_queue_population == INFINITY) return;
    source->closed = true;
    source->property[ALGSIM_PROPERTY_SIZE] =
        algsim_number(sim, model->single_queue_population, source->line);
    source->property[ALGSIM_PROPERTY_PAUSE] = source->property[ALGSIM_PROPERTY_INTERVAL];
    source->property[ALGSIM_PROPERTY_INTERVAL] = NULL;
}

static bool is_function(const Value *value) { return value && value->kind == VALUE_FUNCTION; }

static bool is_infinite(const Value *value) {
    return value && value->kind == VALUE_NUMBER && value->number == INFINITY;
}

/* Only the intervals of an open source, from the first row on, can be a plain stream. */
static void note_traces(Model *model, Source *source) {
    const Value *const *property = source->property;
    bool beyond_intervals = false;
    for (int i = 0; i < ALGSIM_PROPERTY_COUNT; i++)
        beyond_intervals |= value_is_trace(property[i]) &&
                            (i != ALGSIM_PROPERTY_INTERVAL || property[ALGSIM_PROPERTY_START]);
    LIST_EACH (attribute, source->attributes) beyond_intervals |= value_is_trace(attribute->value);
    source->may_end |= beyond_intervals || value_is_trace(property[ALGSIM_PROPERTY_INTERVAL]);
    /* The program's code may read the same file. */
    model->replays_traces |= beyond_intervals || (source->may_end && model->calls_program);
}

static void finish_source(AlgSim *sim, Model *model, Source *source) {
    ENFORCE(sim, source->line, rule_source_features, source->closed,
            given_properties(source->property));
    draft_name_source(model, source);
    draft_note_instants(sim, model, source);
    note_traces(model, source);
    if (is_function(source->property[ALGSIM_PROPERTY_RATE]))
        ARENA_PUSH(&model->arena, model->following_sources,
                   (size_t)(source - model->sources.items));
    if (!source->edges.count)
        FAIL(sim, source->line, "nenhuma rota sai de '%s'", "no route leaves '%s'", source->name);
    if (!source->class_count) {
        source->class_count = 1;
        return;
    }
    double *shares = NEW_ARRAY(&model->arena, double, source->class_count);
    for (size_t i = 0; i < source->class_count; i++) shares[i] = model->classes.items[i].share;
    int line = source->line;
    LIST_EACH (declared, model->declarations)
        if (declared->kind == DECLARED_LINE) line = declared->line;
    ENFORCE(sim, line, rule_probabilities, shares, source->class_count);
}

static void finish_selector(AlgSim *sim, Model *model, Target *selector) {
    size_t count = selector->options.count;
    if (!count)
        FAIL(sim, selector->line, "o seletor não tem destinos", "the selector has no destinations");
    if (selector->selector != ALGSIM_SELECTOR_CHOICE) {
        LIST_EACH (option, selector->options)
            option->probability = selector->choose ? NAN : 1 / (double)count;
        return;
    }
    double *probabilities = NEW_ARRAY(&model->arena, double, count);
    for (size_t i = 0; i < count; i++) probabilities[i] = selector->options.items[i].probability;
    ENFORCE(sim, selector->line, rule_probabilities, probabilities, count);
}

static double most_servers(const Value *servers) {
    if (!servers || servers->kind != VALUE_SCHEDULE) return value_number(servers, 1);
    double most = 0;
    for (size_t i = 0; i < servers->schedule.count; i++)
        most = fmax(most, servers->schedule.levels[i]);
    return most;
}

/* Where the number is not known, or is infinite only at times, a bound stands for it. */
static void bound_servers(AlgSim *sim, Model *model, Centre *centre) {
    const Value *servers = centre->property[ALGSIM_PROPERTY_SERVERS];
    if (is_function(servers) &&
        model->declarations.items[centre->declaration].kind == DECLARED_TEAM)
        ARENA_PUSH(&model->arena, model->following_teams, (size_t)(centre - model->teams.items));
    else if (is_function(servers))
        ARENA_PUSH(&model->arena, model->following_centres,
                   (size_t)(centre - model->centres.items));
    else if (centre->servers < INFINITY || servers->kind != VALUE_SCHEDULE)
        return;
    else if (centre->property[ALGSIM_PROPERTY_UPTIME])
        ENFORCE(sim, centre->line, rule_centre_features,
                (CentreFeatures){.given = centre->given, .infinite_servers = true});
    centre->servers = fmin(centre->capacity, ALGSIM_MAX_SERVERS);
    centre->servers_unknown = model->calls_program = true;
}

/* Wear goes on as UPTIME, so that whatever knows of failures knows of it. */
static void note_given(Centre *centre) {
    const Value **property = centre->property;
    for (int i = 0; i < 2; i++) {
        AlgSimProperty failure = i ? ALGSIM_PROPERTY_WEAR : ALGSIM_PROPERTY_UPTIME;
        if (is_infinite(property[failure]) && property[ALGSIM_PROPERTY_REPAIR])
            property[failure] = property[ALGSIM_PROPERTY_REPAIR] = NULL;
    }
    centre->given = given_properties(property);
    LIST_EACH (by_class, centre->class_values) {
        if (!is_infinite(by_class->value)) centre->given |= PROPERTY_BIT(by_class->property);
        centre->serves_by_team |= by_class->team > 0;
    }
    centre->wears = property[ALGSIM_PROPERTY_WEAR];
    if (centre->wears) property[ALGSIM_PROPERTY_UPTIME] = property[ALGSIM_PROPERTY_WEAR];
    centre->numbers_servers = centre_has(centre, ALGSIM_PROPERTY_SETUP);
    centre->loses_interrupted =
        value_number(property[ALGSIM_PROPERTY_INTERRUPTED], 0) == ALGSIM_INTERRUPTED_LOSE;
}

static void size_centre(AlgSim *sim, Centre *centre) {
    /* What takes for ever to come is as good as left out. */
    if (is_infinite(centre->property[ALGSIM_PROPERTY_PATIENCE]))
        centre->property[ALGSIM_PROPERTY_PATIENCE] = NULL;
    bool could_fail = centre->property[ALGSIM_PROPERTY_REPAIR];
    note_given(centre);
    /* Failures that never come leave interrompido idle, which is no mistake. */
    if (could_fail && !centre->property[ALGSIM_PROPERTY_REPAIR])
        centre->given &= ~PROPERTY_BIT(ALGSIM_PROPERTY_INTERRUPTED);
    const Value *const *property = centre->property;
    const Value *capacity = property[ALGSIM_PROPERTY_CAPACITY];
    centre->discipline = (AlgSimDiscipline)value_number(property[ALGSIM_PROPERTY_DISCIPLINE],
                                                        ALGSIM_DISCIPLINE_FIFO);
    centre->servers = most_servers(property[ALGSIM_PROPERTY_SERVERS]);
    centre->capacity = value_number(capacity, INFINITY);
    double when_full = capacity && capacity->number < INFINITY
                           ? value_number(property[ALGSIM_PROPERTY_WHEN_FULL], 0)
                           : 0;
    centre->pushes_out = when_full == ALGSIM_WHEN_FULL_PUSH_OUT;
    centre->blocks = when_full != ALGSIM_WHEN_FULL_LOSE && !centre->pushes_out;
    if (capacity) ENFORCE(sim, capacity->line, rule_capacity, centre->capacity, centre->servers);
    bound_servers(sim, sim->describing, centre);
    centre->widest = centre->servers;
    if (centre->discipline == ALGSIM_DISCIPLINE_ROUND_ROBIN && !property[ALGSIM_PROPERTY_QUANTUM])
        FAIL(sim, centre->line, "RR precisa do seu quantum", "RR needs its quantum");
}

static void note_centre_traces(Model *model, Centre *centre) {
    LIST_EACH (visit, centre->visits) {
        centre->serves_as_arrived |= value_is_trace(visit->service);
        model->replays_traces |= value_is_trace(visit->service) || value_is_trace(visit->patience);
    }
    model->replays_traces |= value_is_trace(centre->property[ALGSIM_PROPERTY_UPTIME]) ||
                             value_is_trace(centre->property[ALGSIM_PROPERTY_REPAIR]) ||
                             value_is_trace(centre->property[ALGSIM_PROPERTY_SETUP]) ||
                             value_is_trace(centre->property[ALGSIM_PROPERTY_WIDTH]);
    /* The service of several, or with a team, is known only when it starts. */
    centre->serves_as_arrived &= !centre->serves_by_team &&
                                 !centre_has(centre, ALGSIM_PROPERTY_BATCH_LIMIT) &&
                                 !centre_has(centre, ALGSIM_PROPERTY_ASSEMBLY);
    /* A batch or an assembly takes one row for all its members. */
    if ((centre->serves_as_arrived && !centre->held) || centre->serves_by_team ||
        centre_has(centre, ALGSIM_PROPERTY_BATCH_LIMIT) ||
        centre_has(centre, ALGSIM_PROPERTY_ASSEMBLY))
        return;
    LIST_EACH (visit, centre->visits)
        centre->reserves_rows |= visit->service && visit->service->row_site;
    model->reserves_rows |= centre->reserves_rows;
    model->replays_traces |= centre->reserves_rows;
}

static void finish_centre(AlgSim *sim, Model *model, Centre *centre) {
    if (centre->capacity == INFINITY) centre->given &= ~PROPERTY_BIT(ALGSIM_PROPERTY_CAPACITY);
    LIST_EACH (visit, centre->visits) {
        visit->service = centre->property[ALGSIM_PROPERTY_SERVICE];
        visit->patience = centre->property[ALGSIM_PROPERTY_PATIENCE];
        visit->row = model->row_count++;
    }
    centre->row = centre->visits.count == 1 ? centre->visits.items[0].row : model->row_count++;

    if (centre_has(centre, ALGSIM_PROPERTY_BATCH_LIMIT)) centre->batch_row = model->row_count++;
    LIST_EACH (by_class, centre->class_values) {
        model->replays_traces |=
            value_is_trace(by_class->value) && !class_value_is_in_visit(by_class);
        if (!class_value_is_in_visit(by_class)) continue;
        const Value *value = is_infinite(by_class->value) ? NULL : by_class->value;
        Visit *visit = (Visit *)centre_visit(centre, by_class->class_id);
        const Value **own = !visit                                          ? NULL
                            : by_class->property == ALGSIM_PROPERTY_SERVICE ? &visit->service
                                                                            : &visit->patience;
        if (own && *own != centre->property[by_class->property])
            FAIL(sim, by_class->value->line, "'%s' já tem %s em '%s'",
                 "'%s' already has a %s at '%s'", model->classes.items[by_class->class_id].name,
                 spelt(sim->language, property_words[by_class->property]), centre->name);
        if (own) *own = value;
    }
    note_centre_traces(model, centre);
    const Value *quantum = centre->property[ALGSIM_PROPERTY_QUANTUM];
    LIST_EACH (visit, centre->visits)
        if (quantum && visit->service && isfinite(value_mean(visit->service)) &&
            value_mean(visit->service) > 1e12 * quantum->number)
            FAIL(sim, quantum->line,
                 "com este quantum, cada serviço teria mais de 10^12 fatias; use a disciplina PS",
                 "with this quantum, each service would take over 10^12 slices; use the discipline "
                 "PS");
    centre->has_patience =
        centre_has(centre, ALGSIM_PROPERTY_PATIENCE) ||
        ((centre->held || centre->visited) && sim->program->flags & ALGSIM_CANCELS);
    CentreFeatures features = {.given = centre->given,
                               .discipline = centre->discipline,
                               .infinite_servers = centre->servers == INFINITY,
                               .held = centre->held,
                               .visited = centre->needs_service,
                               .forked = centre->forked,
                               .brings_work = centre->use == ALGSIM_USE_OWN_WORK,
                               .has_teams = centre->teams.count,
                               .team_fails = centre->team_fails,
                               .serves_by_team = centre->serves_by_team,
                               .pushes_out = centre->pushes_out,
                               .loses_interrupted = centre->loses_interrupted,
                               .is_member = centre->member};
    if (model->is_outline) return;
    ENFORCE(sim, centre->line, rule_centre_features, features);
    draft_finish_operations(sim, model, centre);
}

static void finish_sourceless_class(AlgSim *sim, const Model *model, CustomerClass *own) {
    if (!model->sources.count || model->single_queue)
        FAIL(sim, 0, "a classe '%s' precisa de uma rede com alguma fonte",
             "the class '%s' needs a network with some source", own->name);
    while (own->source + 1 < model->sources.count &&
           (model->sources.items[own->source].closed ||
            source_ends(&model->sources.items[own->source])))
        own->source++;
}

static void finish_team(Model *model, Centre *team) {
    const Declaration *declared = &model->declarations.items[team->declaration];
    PassiveQueue *queue =
        &model->passive_queues
             .items[declared->first_queue + (size_t)(team - model->teams.items) - declared->first];
    queue->team = team;
    team->row = queue->row;
    LIST_EACH (served, team->served)
        team->can_be_blocked |= model->centres.items[*served].can_be_blocked;
}

static void describe_and_finish(AlgSim *sim, void *argument) {
    Model *model = argument;
    if (sim->program->describe) sim->program->describe(sim);
    if (model->single_queue) finish_single_queue(sim, model);
    LIST_EACH (source, model->sources) finish_source(sim, model, source);
    draft_align_instants(sim, model);
    draft_sort_traces(sim, model);
    LIST_EACH (selector, model->selectors) finish_selector(sim, model, *selector);
    LIST_EACH (centre, model->centres) size_centre(sim, centre);
    LIST_EACH (team, model->teams) {
        size_centre(sim, team);
        note_centre_traces(model, team);
        draft_link_team(sim, model, team);
    }
    LIST_EACH (own, model->classes)
        if (own->is_sourceless) finish_sourceless_class(sim, model, own);
    draft_resolve_plans(model);
    draft_index_edges(model);
    draft_follow_routes(model);
    LIST_EACH (centre, model->centres) finish_centre(sim, model, centre);
    draft_find_fates(model);
    model->can_abandon |= model->stages.count && sim->program->flags & ALGSIM_GIVES_UP;
    if (model->replays_traces) {
        model->calls_program = true;
        model->row_slot = model->attribute_names.count;
        ARENA_PUSH(&model->arena, model->attribute_names, "");
        if (model->reserves_rows) ARENA_PUSH(&model->arena, model->attribute_names, "");
    }
    Trap trap = model_find_trap(model);
    if (trap.source)
        ENFORCE(sim, trap.centre->line, rule_no_way_out, trap.source->name, trap.centre->name);
    LIST_EACH (class_id, model->classes) class_id->row = model->row_count++;
    model->network_row =
        model->classes.count == 1 ? model->classes.items[0].row : model->row_count++;
    LIST_EACH (queue, model->passive_queues) queue->row = model->row_count++;
    LIST_EACH (team, model->teams) finish_team(model, team);
}

void model_describe(AlgSim *sim, Model *model) {
    arena_reset(&model->arena);
    *model = (Model){.arena = model->arena, .start_hour = NAN};
    sim->describing = model;
    bool described = context_try(sim, describe_and_finish, model);
    sim->describing = NULL;
    if (!described) context_rethrow(sim);
}
