/* Finds customers who can never leave. For each class, it searches forwards from the source and
 * then backwards from the places that let somebody out. */
#include "model/model.h"

#include <stdlib.h>

/* A place that the class can reach. The first stands for the outside, and the second for the
 * source. */
typedef struct TrapNode {
    const Target *target;
    size_t last_arrow; /* into it, plus 1 */
    bool leads_out;
} TrapNode;
enum { OUTSIDE, SOURCE };

typedef struct Arrow {
    size_t from, previous; /* into the same place, plus 1 */
} Arrow;

typedef struct TrapSearch {
    const Model *model;
    size_t class_id, from;
    size_t *place_of; /* by centre, selector and stage; OUTSIDE until it is reached */
    LIST(TrapNode) places;
    LIST(Arrow) arrows;
    Indices pending;
} TrapSearch;

static size_t *place_of(const TrapSearch *search, const Target *target) {
    const Model *model = search->model;
    size_t first = target->kind == TARGET_CENTRE ? 0 : model->centres.count;
    if (target->kind == TARGET_STAGE) first += model->selectors.count;
    return &search->place_of[first + target->index];
}

/* A NULL target is the outside. */
static void lead_to(TrapSearch *search, const Target *target) {
    size_t to = OUTSIDE;
    if (target && target->kind != TARGET_EXIT && target->kind != TARGET_LOSS) {
        size_t *place = place_of(search, target);
        if (*place == OUTSIDE) {
            *place = search->places.count;
            LIST_PUSH(search->places, (TrapNode){.target = target});
        }
        to = *place;
    }
    LIST_PUSH(search->arrows, (Arrow){search->from, search->places.items[to].last_arrow});
    search->places.items[to].last_arrow = search->arrows.count;
}

static void follow(TrapSearch *search, const RouteEdges *edges) {
    EDGES_EACH(edge, edges, search->class_id) {
        lead_to(search, edge->target);
        if (!edge->condition) return;
    }
    lead_to(search, NULL);
}

static void leave(TrapSearch *search, const Target *target) {
    if (target->kind == TARGET_CENTRE) {
        const Centre *centre = &search->model->centres.items[target->index];
        follow(search, &centre->edges[ALGSIM_OUTLET_SERVED]);
        if (centre_has(centre, ALGSIM_PROPERTY_ASSEMBLY) ||
            centre_has(centre, ALGSIM_PROPERTY_JOCKEYING))
            lead_to(search, NULL);
        if (centre_can_lose(centre)) follow(search, &centre->edges[ALGSIM_OUTLET_LOST]);
        if (centre->has_patience) follow(search, &centre->edges[ALGSIM_OUTLET_ABANDONED]);
    } else if (target->kind == TARGET_STAGE) {
        follow(search, &search->model->stages.items[target->index].edges);
        if (search->model->can_abandon) lead_to(search, NULL); /* by desista() */
    } else if (target->selector == ALGSIM_SELECTOR_ALL) {
        follow(search, &target->onward);
    } else {
        LIST_EACH (option, target->options)
            if (option->probability != 0) lead_to(search, option->target);
    }
}

static void mark_ways_out(TrapSearch *search) {
    LIST_PUSH(search->pending, OUTSIDE);
    while (search->pending.count) {
        TrapNode *place = &search->places.items[search->pending.items[--search->pending.count]];
        if (place->leads_out) continue;
        place->leads_out = true;
        for (size_t arrow = place->last_arrow; arrow;
             arrow = search->arrows.items[arrow - 1].previous)
            LIST_PUSH(search->pending, search->arrows.items[arrow - 1].from);
    }
}

static const Centre *find_for(TrapSearch *search, const Source *source) {
    search->places.count = search->arrows.count = 0;
    for (int i = OUTSIDE; i <= SOURCE; i++) LIST_PUSH(search->places, (TrapNode){0});
    search->class_id = source->first_class;
    search->from = SOURCE;
    follow(search, &source->edges);
    while (++search->from < search->places.count)
        leave(search, search->places.items[search->from].target);
    mark_ways_out(search);
    const Centre *trap = NULL;
    LIST_EACH (place, search->places) {
        const Target *target = place->target;
        if (!target) continue;
        *place_of(search, target) = OUTSIDE;
        if (trap || place->leads_out) continue;
        if (target->selector == ALGSIM_SELECTOR_ALL) target = *target->centres.items;
        if (target->kind == TARGET_CENTRE) trap = &search->model->centres.items[target->index];
    }
    return trap;
}

Trap model_find_trap(const Model *model) {
    if (model->trips_are_visits || model->changes_classes) return (Trap){0};
    TrapSearch search = {model,
                         .place_of = memory_zeroed(model->centres.count + model->selectors.count +
                                                       model->stages.count + 1,
                                                   sizeof(size_t))};
    Trap trap = {0};
    LIST_EACH (source, model->sources) {
        if (trap.source || source->closed || source_ends(source)) continue;
        trap.centre = find_for(&search, source);
        if (trap.centre) trap.source = source;
    }
    free(search.place_of);
    free(search.places.items);
    free(search.arrows.items);
    free(search.pending.items);
    return trap;
}
