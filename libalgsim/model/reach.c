/* Follows the routes to find which classes can arrive at which centres, and who can be blocked.
 * Every written option counts as possible, so that the answer does not change with the
 * probabilities. */
#include "model/draft.h"

#include <stdlib.h>

typedef struct Search {
    Model *model;
    size_t class_id;
    size_t *centres, *stages, *selectors; /* 1 + the latest class that went through each */
    LIST(const Target *) pending;
    bool reaches_process;
} Search;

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
static bool follow(Search *search, const RouteEdges *edges) {
    EDGES_EACH(edge, edges, search->class_id) {
        LIST_PUSH(search->pending, edge->target);
        if (!edge->condition) return false;
    }
    return true;
}

static bool first_time(const Search *search, size_t *mark) {
    bool first = *mark != search->class_id + 1;
    *mark = search->class_id + 1;
    return first;
}

static void enter(Search *search, const Target *target) {
    Model *model = search->model;
    size_t index = target->index;
    bool *can_leave = &model->classes.items[search->class_id].can_leave;
    *can_leave |= target->kind == TARGET_EXIT || target->kind == TARGET_LOSS;
    if (target->kind == TARGET_CENTRE && first_time(search, &search->centres[index])) {
        Centre *centre = &model->centres.items[index];
        add_visit(model, centre, search->class_id);
        for (int outlet = 0; outlet < ALGSIM_OUTLET_COUNT; outlet++)
            *can_leave |= follow(search, &centre->edges[outlet]) && outlet == ALGSIM_OUTLET_SERVED;
    } else if (target->kind == TARGET_STAGE && first_time(search, &search->stages[index])) {
        search->reaches_process = true;
        *can_leave |= follow(search, &model->stages.items[index].edges);
    } else if (target->kind == TARGET_SELECTOR && first_time(search, &search->selectors[index])) {
        *can_leave |= follow(search, &target->onward) && target->selector == ALGSIM_SELECTOR_ALL;
        LIST_EACH (member, target->centres)
            add_visit(model, &model->centres.items[(*member)->index], search->class_id);
        if (target->selector != ALGSIM_SELECTOR_ALL)
            LIST_EACH (option, target->options) LIST_PUSH(search->pending, option->target);
    }
}

static void find_visits(Model *model) {
    Search search = {.model = model,
                     .centres = NEW_ARRAY(&model->arena, size_t, model->centres.count),
                     .stages = NEW_ARRAY(&model->arena, size_t, model->stages.count),
                     .selectors = NEW_ARRAY(&model->arena, size_t, model->selectors.count)};
    for (; search.class_id < model->classes.count; search.class_id++) {
        search.reaches_process = false;
        follow(&search, &model->sources.items[model->classes.items[search.class_id].source].edges);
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
    find_visits(model);
    Verdict *verdicts = NEW_ARRAY(&model->arena, Verdict, model->selectors.count);
    LIST_EACH (centre, model->centres)
        centre->can_be_blocked =
            any_may_block(model, &centre->edges[ALGSIM_OUTLET_SERVED], verdicts);
    LIST_EACH (selector, model->selectors) {
        if ((*selector)->selector != ALGSIM_SELECTOR_ALL) continue;
        bool join_may_block = any_may_block(model, &(*selector)->onward, verdicts);
        LIST_EACH (each, (*selector)->centres) {
            Centre *member = &model->centres.items[(*each)->index];
            member->forked = true;
            member->can_be_blocked |= join_may_block;
        }
    }
}
