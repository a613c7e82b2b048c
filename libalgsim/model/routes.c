/* The calls that describe routes. A statement becomes edges out of each of its origins, and each
 * destination becomes the origin of the statement's next edge. */
#include "model/draft.h"
#include "model/rules.h"

/* Lists move as they grow, so an origin is kept by index. */
typedef struct Origin {
    enum { FROM_SOURCE, FROM_CENTRE, FROM_STAGE, FROM_JOIN } kind;
    size_t index;
    AlgSimOutlet outlet;
} Origin;

typedef struct RouteDraft {
    LIST(Origin) origins;
    RouteEdge edge;
} RouteDraft;

static Target *new_target(Model *model, TargetKind kind, size_t index, int line) {
    Target *target = NEW(&model->arena, Target);
    *target = (Target){.kind = kind, .index = index, .count = 1, .line = line};
    target->destination = kind == TARGET_CENTRE ? (Destination)index
                          : kind == TARGET_EXIT ? TO_EXIT
                          : kind == TARGET_LOSS
                              ? TO_LOSS
                              : TO_FIRST_WAYPOINT - (Destination)model->waypoints.count;
    Destination *stage = kind == TARGET_STAGE ? &model->stages.items[index].destination : NULL;
    if (stage && *stage) {
        target->destination = *stage;
        return target;
    }
    if (stage) *stage = target->destination;
    if (target->destination <= TO_FIRST_WAYPOINT)
        ARENA_PUSH(&model->arena, model->waypoints, target);
    return target;
}

/* Picks are drawn ahead, so a selector that stood in two places would take its turns out of order.
 */
static void note_placed(AlgSim *sim, Target *target) {
    if (target->kind == TARGET_SELECTOR && target->is_placed)
        FAIL(sim, target->line, "um seletor só pode ser o destino de uma seta ou de uma opção",
             "a selector can be the destination of only one arrow or option");
    target->is_placed = true;
}

AlgSimTarget *algsim_to(AlgSim *sim, AlgSimName place, int64_t member, int line) {
    Members members = draft_members(sim, place, member, line);
    const Declaration *declared = &sim->describing->declarations.items[place];
    if (declared->kind != DECLARED_CENTRE && declared->kind != DECLARED_STAGE)
        FAIL(sim, line, "'%s' não pode ser o destino de uma rota",
             "'%s' cannot be the destination of a route", declared->name);
    Target *target = new_target(sim->describing,
                                declared->kind == DECLARED_CENTRE ? TARGET_CENTRE : TARGET_STAGE,
                                members.first, line);
    target->count = members.end - members.first;
    return target;
}

AlgSimTarget *algsim_to_exit(AlgSim *sim, bool as_lost, int line) {
    return new_target(draft_model(sim), as_lost ? TARGET_LOSS : TARGET_EXIT, 0, line);
}

AlgSimTarget *algsim_to_selector(AlgSim *sim, AlgSimSelector selector, int line) {
    Model *model = draft_model(sim);
    Target *target = new_target(model, TARGET_SELECTOR, model->selectors.count, line);
    target->selector = selector;
    if (selector != ALGSIM_SELECTOR_SERIES) ARENA_PUSH(&model->arena, model->selectors, target);
    return target;
}

AlgSimTarget *algsim_to_computed(AlgSim *sim, AlgSimFunction option, int line) {
    Target *target = algsim_to_selector(sim, ALGSIM_SELECTOR_COMPUTED, line);
    target->choose = option;
    target->is_computed = true;
    sim->describing->calls_program = true;
    return target;
}

static bool is_selector(const Target *target, AlgSimSelector selector) {
    return target->kind == TARGET_SELECTOR && target->selector == selector;
}

static void require_one_place(AlgSim *sim, const Target *target) {
    if (target->count > 1)
        FAIL(sim, target->line,
             "um vetor de centros só pode ser destino dentro de aleatorio, rodizio, menor_fila, "
             "serie ou todos",
             "an array of centres can only be a destination inside aleatorio, rodizio, menor_fila, "
             "serie or todos");
}

/* Whether it is a centre, or the program's pick among some. */
static bool gives_centre(const Target *target) {
    if (!is_selector(target, ALGSIM_SELECTOR_COMPUTED)) return target->kind == TARGET_CENTRE;
    LIST_EACH (option, target->options)
        if (option->target->kind != TARGET_CENTRE) return false;
    return true;
}

void algsim_add_option(AlgSim *sim, AlgSimTarget *selector, AlgSimTarget *option,
                       double probability) {
    Model *model = draft_model(sim);
    if (selector->selector == ALGSIM_SELECTOR_CHOICE) require_one_place(sim, option);
    bool needs_centres =
        selector->selector == ALGSIM_SELECTOR_SHORTEST || selector->selector == ALGSIM_SELECTOR_ALL;
    if ((needs_centres && !gives_centre(option)) || is_selector(option, ALGSIM_SELECTOR_SERIES) ||
        is_selector(option, ALGSIM_SELECTOR_ALL))
        FAIL(sim, option->line, "este destino não pode ficar dentro deste seletor",
             "this destination cannot stand inside this selector");
    note_placed(sim, option);
    for (size_t i = 0; i < option->count; i++) {
        Target *member = option->count == 1
                             ? option
                             : new_target(model, option->kind, option->index + i, option->line);
        ARENA_PUSH(&model->arena, selector->options, (Option){member, probability});
        if (selector->selector != ALGSIM_SELECTOR_ALL) continue;
        if (!member->is_computed) ARENA_PUSH(&model->arena, selector->centres, member);
        LIST_EACH (inner, member->options)
            ARENA_PUSH(&model->arena, selector->centres, inner->target);
    }
    selector->is_computed |= needs_centres && option->is_computed;
}

void algsim_route(AlgSim *sim, int line) {
    Model *model = draft_model(sim);
    if (!model->route) model->route = NEW(&model->arena, RouteDraft);
    model->route->origins.count = 0;
    model->route->edge = (RouteEdge){.line = line};
}

void algsim_route_from(AlgSim *sim, AlgSimName place, int64_t member, AlgSimOutlet outlet) {
    Model *model = draft_model(sim);
    Members members = draft_members(sim, place, member, model->route->edge.line);
    DeclarationKind kind = model->declarations.items[place].kind;
    for (size_t i = members.first; i < members.end; i++)
        ARENA_PUSH(&model->arena, model->route->origins,
                   (Origin){kind == DECLARED_SOURCE  ? FROM_SOURCE
                            : kind == DECLARED_STAGE ? FROM_STAGE
                                                     : FROM_CENTRE,
                            i, outlet});
}

void algsim_route_for(AlgSim *sim, AlgSimName class_id) {
    Model *model = draft_model(sim);
    Members classes = draft_classes(sim, class_id);
    for (size_t i = classes.first; i < classes.end; i++)
        ARENA_PUSH(&model->arena, model->route->edge.classes, i);
}

void algsim_route_if(AlgSim *sim, AlgSimFunction condition) {
    draft_model(sim)->route->edge.condition = condition;
    sim->describing->calls_program = true;
}

static RouteEdges *edges_from(Model *model, Origin origin) {
    switch (origin.kind) {
    case FROM_SOURCE: return &model->sources.items[origin.index].edges;
    case FROM_STAGE: return &model->stages.items[origin.index].edges;
    case FROM_JOIN: return &model->selectors.items[origin.index]->onward;
    default: return &model->centres.items[origin.index].edges[origin.outlet];
    }
}

static void continue_from(Model *model, const Target *target) {
    Origin origin = {.index = target->index, .outlet = ALGSIM_OUTLET_SERVED};
    if (target->kind == TARGET_CENTRE)
        origin.kind = FROM_CENTRE;
    else if (target->kind == TARGET_STAGE)
        origin.kind = FROM_STAGE;
    else if (is_selector(target, ALGSIM_SELECTOR_ALL))
        origin.kind = FROM_JOIN;
    else {
        LIST_EACH (option, target->options) continue_from(model, option->target);
        return;
    }
    ARENA_PUSH(&model->arena, model->route->origins, origin);
}

static void add_edge(Model *model, const Target *target) {
    RouteDraft *route = model->route;
    if (!route->edge.target) draft_sort_classes(&route->edge);
    route->edge.target = target;
    if (route->edge.after_step) model_step(model, route->edge.after_step)->next = target;
    LIST_EACH (origin, route->origins) {
        RouteEdges *edges = edges_from(model, *origin);
        ARENA_PUSH(&model->arena, *edges, route->edge);
    }
    route->edge.condition = NULL;
    route->edge.after_step = target->step;
    route->origins.count = 0;
    continue_from(model, target);
}

/* The classes that can take the statement's next arrow, where its origins or its `para` tell. */
static void find_plan_classes(Model *model, RoutePlan *plan) {
    const RouteDraft *route = model->route;
    if (!route->edge.target) draft_sort_classes(&model->route->edge);
    plan->classes = route->edge.classes;
    if (plan->classes.count) return;
    LIST_EACH (origin, route->origins)
        if (origin->kind != FROM_SOURCE) return;
    plan->is_by_source = true;
    LIST_EACH (origin, route->origins)
        ARENA_PUSH(&model->arena, plan->classes, model->sources.items[origin->index].first_class);
    draft_sort_classes(&(RouteEdge){.classes = plan->classes});
}

static void add_series(Model *model, const Target *series) {
    RoutePlan *plan = NEW(&model->arena, RoutePlan);
    find_plan_classes(model, plan);
    plan->first_step = (uint32_t)model->steps.count + 1;
    LIST_EACH (option, series->options) {
        ARENA_PUSH(&model->arena, model->steps, (PlanStep){plan, option->target, NULL});
        option->target->step = (uint32_t)model->steps.count;
        add_edge(model, option->target);
    }
    plan->end_step = (uint32_t)model->steps.count + 1;
}

void algsim_route_to(AlgSim *sim, AlgSimTarget *target) {
    if (is_selector(target, ALGSIM_SELECTOR_SERIES)) {
        add_series(draft_model(sim), target);
        return;
    }
    require_one_place(sim, target);
    note_placed(sim, target);
    add_edge(draft_model(sim), target);
}
