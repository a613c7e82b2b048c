/* Decides which serie(...) the customers must carry. Where the place and the class are enough to
 * tell what comes next, a plan's edges are ordinary ones, and cost nothing. */
#include "model/draft.h"

#include <stdlib.h>

/* That a plan leads a class, or all with NO_CLASS, from one place to another. */
typedef struct PlanEdge {
    Destination place, next;
    size_t class_id;
    RoutePlan *plan;
} PlanEdge;

typedef LIST(PlanEdge) Passages;

static int by_place(const void *a, const void *b) {
    const PlanEdge *first = a, *second = b;
    if (first->place != second->place) return first->place < second->place ? -1 : 1;
    return indices_compare(&first->class_id, &second->class_id);
}

static void add_passages(Passages *passages, const Target *target, PlanEdge passage,
                         bool by_class) {
    LIST_EACH (option, target->options) add_passages(passages, option->target, passage, by_class);
    if (target->kind == TARGET_SELECTOR) return;
    passage.place = target->destination;
    by_class &= passage.plan->classes.count > 0;
    for (size_t i = 0; i < (by_class ? passage.plan->classes.count : 1); i++) {
        passage.class_id = by_class ? passage.plan->classes.items[i] : NO_CLASS;
        LIST_PUSH(*passages, passage);
    }
}

typedef enum Need { NEEDS_NOTHING, NEEDS_CLASS, NEEDS_STEP } Need;

/* What it takes to tell apart the passages through one place, which are sorted by class. */
static Need need_at(const PlanEdge *first, const PlanEdge *end) {
    Need need = NEEDS_NOTHING;
    for (const PlanEdge *passage = first + 1; passage < end; passage++) {
        if (passage->next == passage[-1].next) continue;
        if (passage->class_id == passage[-1].class_id || end[-1].class_id == NO_CLASS)
            return NEEDS_STEP;
        need = NEEDS_CLASS;
    }
    return need;
}

/* Also marks the plans that share a place, with others or with themselves. */
static Need find_need(Model *model) {
    Passages passages = {0};
    LIST_EACH (step, model->steps)
        add_passages(&passages, step->target,
                     (PlanEdge){.next = step->next ? step->next->destination : TO_NOWHERE,
                                .plan = step->plan},
                     model->steps.items->plan->end_step <= model->steps.count);
    if (passages.count) qsort(passages.items, passages.count, sizeof(PlanEdge), by_place);
    Need need = NEEDS_NOTHING;
    for (size_t first = 0, end = 0; first < passages.count; first = end) {
        const PlanEdge *items = passages.items;
        bool is_shared = false;
        for (; end < passages.count && items[end].place == items[first].place; end++)
            is_shared |=
                items[end].plan != items[first].plan || items[end].next != items[first].next;
        for (size_t i = first; is_shared && i < end; i++) items[i].plan->shares_places = true;
        Need here = need_at(items + first, items + end);
        if (here > need) need = here;
    }
    free(passages.items);
    return need;
}

/* It stands as the condition of a carried plan's edges, for those who only ask if there is one. */
static double is_on_step(AlgSim *sim) {
    (void)sim;
    return 1;
}

static void resolve_edges(const Model *model, RouteEdges *edges, Need need) {
    LIST_EACH (edge, *edges) {
        if (!edge->after_step) continue;
        const RoutePlan *plan = model_step(model, edge->after_step)->plan;
        if (need != NEEDS_NOTHING && plan->shares_places) edge->classes = plan->classes;
        if (need == NEEDS_STEP && plan->shares_places)
            edge->condition = is_on_step;
        else
            edge->after_step = 0;
    }
}

void draft_resolve_plans(Model *model) {
    if (!model->steps.count) return;
    LIST_EACH (step, model->steps)
        if (model->changes_classes && step->plan->is_by_source) step->plan->classes.count = 0;
    Need need = find_need(model);
    LIST_EACH (centre, model->centres)
        resolve_edges(model, &centre->edges[ALGSIM_OUTLET_SERVED], need);
    LIST_EACH (stage, model->stages) resolve_edges(model, &stage->edges, need);
    LIST_EACH (step, model->steps)
        if (need != NEEDS_STEP || !step->plan->shares_places) step->target->step = 0;
    if (need != NEEDS_STEP) return;
    model->carries_plans = model->calls_program = true;
    model->step_slot = model->attribute_names.count;
    ARENA_PUSH(&model->arena, model->attribute_names, "");
}

static bool leads_to(const Target *target, Destination place) {
    if (target->kind != TARGET_SELECTOR) return target->destination == place;
    /* An array's member is found at once. */
    size_t guess = (size_t)(place - target->options.items->target->destination);
    if (guess < target->options.count && leads_to(target->options.items[guess].target, place))
        return true;
    LIST_EACH (option, target->options)
        if (leads_to(option->target, place)) return true;
    return false;
}

uint32_t model_step_at(const Model *model, uint32_t step, Destination place) {
    const RoutePlan *plan = model_step(model, step)->plan;
    for (uint32_t earlier = step; earlier >= plan->first_step; earlier--)
        if (leads_to(model_step(model, earlier)->target, place)) return earlier;
    while (++step < plan->end_step)
        if (leads_to(model_step(model, step)->target, place)) return step;
    return 0;
}
