/* Follows the routes to find which classes can arrive at which centres, and who can be blocked.
 * Every written option counts as possible, so that the answer does not change with the
 * probabilities. */
#include "model/draft.h"

#include <stdlib.h>

typedef struct ReachSearch {
    Model *model;
    size_t class_id;
    size_t *centres, *stages, *selectors, *steps; /* 1 + the latest class that went through each */
    LIST(const Target *) pending;
    bool reaches_process;
} ReachSearch;

static void add_visit(Model *model, Centre *centre, size_t class_id) {
    if (centre->visits.count && centre->visits.items[centre->visits.count - 1].class_id == class_id)
        return;
    ARENA_PUSH(&model->arena, centre->visits, (Visit){.class_id = class_id});
}

static void add_process_visits(Model *model, size_t class_id) {
    LIST_EACH (centre, model->centres)
        if (centre->held || centre->visited) add_visit(model, centre, class_id);
}

/* True if the class may find no route here. */
static bool follow(ReachSearch *search, const RouteEdges *edges) {
    EDGES_EACH(edge, edges, search->class_id) {
        /* A class is on a plan only by entering it, unless classes change on the way. */
        if (edge->after_step && !search->model->changes_classes) continue;
        LIST_PUSH(search->pending, edge->target);
        if (!edge->condition) return false;
    }
    return true;
}

static bool first_time(const ReachSearch *search, size_t *mark) {
    bool first = *mark != search->class_id + 1;
    *mark = search->class_id + 1;
    return first;
}

static void enter_centre(ReachSearch *search, size_t index) {
    Centre *centre = &search->model->centres.items[index];
    bool *can_leave = &search->model->classes.items[search->class_id].can_leave;
    add_visit(search->model, centre, search->class_id);
    *can_leave |= centre_has(centre, ALGSIM_PROPERTY_ASSEMBLY) || centre->changes.is_certain;
    for (int outlet = 0; outlet < ALGSIM_OUTLET_COUNT; outlet++)
        if (outlet != ALGSIM_OUTLET_SERVED)
            follow(search, &centre->edges[outlet]);
        else if (!centre->changes.is_certain && centre_goes_on(centre, search->class_id))
            *can_leave |= follow(search, &centre->edges[outlet]);
}

/* Whoever changes lines can be at any member of the array. */
static void enter_lines(ReachSearch *search, const Centre *centre) {
    const Declaration *array = &search->model->declarations.items[centre->declaration];
    for (size_t i = array->first; i < array->first + array->count; i++)
        if (first_time(search, &search->centres[i])) enter_centre(search, i);
}

/* The whole plan is taken to be within reach. */
static void enter_plan(ReachSearch *search, const RoutePlan *plan) {
    if (!first_time(search, &search->steps[plan->first_step])) return;
    for (uint32_t step = plan->first_step; step < plan->end_step; step++)
        if (model_step(search->model, step)->next)
            LIST_PUSH(search->pending, model_step(search->model, step)->next);
}

static void enter(ReachSearch *search, const Target *target) {
    Model *model = search->model;
    size_t index = target->index;
    bool *can_leave = &model->classes.items[search->class_id].can_leave;
    *can_leave |= target->kind == TARGET_EXIT || target->kind == TARGET_LOSS;
    if (target->step && !model->changes_classes)
        enter_plan(search, model_step(model, target->step)->plan);
    if (target->kind == TARGET_CENTRE && first_time(search, &search->centres[index])) {
        enter_centre(search, index);
        if (centre_has(&model->centres.items[index], ALGSIM_PROPERTY_JOCKEYING))
            enter_lines(search, &model->centres.items[index]);
    } else if (target->kind == TARGET_STAGE && first_time(search, &search->stages[index])) {
        search->reaches_process = true;
        *can_leave |= model->stages.items[index].changes.is_certain ||
                      follow(search, &model->stages.items[index].edges);
    } else if (target->kind == TARGET_SELECTOR && first_time(search, &search->selectors[index])) {
        *can_leave |= follow(search, &target->onward) && target->selector == ALGSIM_SELECTOR_ALL;
        LIST_EACH (member, target->centres)
            add_visit(model, &model->centres.items[(*member)->index], search->class_id);
        if (target->selector != ALGSIM_SELECTOR_ALL)
            LIST_EACH (option, target->options) LIST_PUSH(search->pending, option->target);
    }
}

static bool gives_class(const ClassChanges *changes, size_t class_id) {
    LIST_EACH (given, changes->classes)
        if (*given == class_id) return true;
    return false;
}

/* Starts from every place that may assign the class. */
static void follow_changes(ReachSearch *search) {
    Model *model = search->model;
    size_t class_id = search->class_id;
    bool is_anywhere = gives_class(&model->changes_anywhere, class_id), in_processes = is_anywhere,
         in_copies = false;
    LIST_EACH (centre, model->centres) {
        if (!(is_anywhere && centre->on_leaving) && !gives_class(&centre->changes, class_id))
            continue;
        model->classes.items[class_id].can_leave |=
            follow(search, &centre->edges[ALGSIM_OUTLET_SERVED]);
        in_processes |= centre->held || centre->visited;
        in_copies |= centre->forked;
    }
    LIST_EACH (selector, model->selectors)
        if (in_copies) follow(search, &(*selector)->onward);
    LIST_EACH (stage, model->stages) {
        if (!in_processes && !gives_class(&stage->changes, class_id)) continue;
        search->reaches_process = true;
        model->classes.items[class_id].can_leave |= follow(search, &stage->edges);
    }
}

static void find_visits(Model *model) {
    ReachSearch search = {.model = model,
                          .centres = NEW_ARRAY(&model->arena, size_t, model->centres.count),
                          .stages = NEW_ARRAY(&model->arena, size_t, model->stages.count),
                          .selectors = NEW_ARRAY(&model->arena, size_t, model->selectors.count),
                          .steps = NEW_ARRAY(&model->arena, size_t, model->steps.count + 1)};
    for (; search.class_id < model->classes.count; search.class_id++) {
        search.reaches_process = false;
        const CustomerClass *own = &model->classes.items[search.class_id];
        if (!own->is_sourceless) follow(&search, &model->sources.items[own->source].edges);
        if (own->is_assigned) follow_changes(&search);
        while (search.pending.count) enter(&search, search.pending.items[--search.pending.count]);
        if (search.reaches_process) add_process_visits(model, search.class_id);
    }
    add_process_visits(model, NO_CLASS);
    free(search.pending.items);
}

typedef enum Verdict { UNKNOWN, OPEN, MAY_BLOCK } Verdict;

/* `verdicts` remembers each selector's, since a large one may follow many centres. */
static bool may_block(const Model *model, const Target *target, Verdict *verdicts) {
    if (target->kind == TARGET_CENTRE) return model->centres.items[target->index].blocks;
    if (target->kind != TARGET_SELECTOR) return false;
    if (verdicts[target->index] == UNKNOWN) {
        verdicts[target->index] = OPEN;
        LIST_EACH (option, target->options)
            if (may_block(model, option->target, verdicts)) verdicts[target->index] = MAY_BLOCK;
    }
    return verdicts[target->index] == MAY_BLOCK;
}

static bool any_may_block(const Model *model, const RouteEdges *edges, Verdict *verdicts) {
    LIST_EACH (edge, *edges)
        if (may_block(model, edge->target, verdicts)) return true;
    return false;
}

void draft_follow_routes(Model *model) {
    LIST_EACH (selector, model->selectors)
        LIST_EACH (each, (*selector)->centres)
            if ((*selector)->selector == ALGSIM_SELECTOR_ALL)
                model->centres.items[(*each)->index].forked = true;
    find_visits(model);
    Verdict *verdicts = NEW_ARRAY(&model->arena, Verdict, model->selectors.count);
    LIST_EACH (centre, model->centres)
        centre->can_be_blocked =
            any_may_block(model, &centre->edges[ALGSIM_OUTLET_SERVED], verdicts);
    LIST_EACH (selector, model->selectors) {
        if ((*selector)->selector != ALGSIM_SELECTOR_ALL) continue;
        bool join_may_block = any_may_block(model, &(*selector)->onward, verdicts);
        LIST_EACH (each, (*selector)->centres)
            model->centres.items[(*each)->index].can_be_blocked |= join_may_block;
    }
}
