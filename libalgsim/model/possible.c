/* What a model's structure allows to happen at all, however rarely. */
#include "model/draft.h"

#include <math.h>

static bool can_happen_at(const Centre *centre, AlgSimMetric metric) {
    switch (metric) {
    case ALGSIM_METRIC_LOST:
    case ALGSIM_METRIC_LOSS_PROBABILITY: return centre_can_lose(centre);
    case ALGSIM_METRIC_ABANDONED:
    case ALGSIM_METRIC_ABANDON_PROBABILITY: return centre->has_patience;
    case ALGSIM_METRIC_MEAN_QUEUE:
    case ALGSIM_METRIC_WAIT_PROBABILITY:
    case ALGSIM_METRIC_WAIT_P50 ... ALGSIM_METRIC_WAIT_P99:
        return isfinite(centre->servers) || centre->is_operated;
    default: return metric != ALGSIM_METRIC_UNFINISHED;
    }
}

static bool leads_to_loss(const RouteEdges *edges) {
    LIST_EACH (edge, *edges)
        if (edge->target->kind == TARGET_LOSS) return true;
    return false;
}

static bool has_route_to_loss(const Model *model) {
    bool found = false;
    LIST_EACH (source, model->sources) found |= leads_to_loss(&source->edges);
    LIST_EACH (stage, model->stages) found |= leads_to_loss(&stage->edges);
    LIST_EACH (centre, model->centres)
        for (size_t outlet = 0; outlet < ALGSIM_OUTLET_COUNT; outlet++)
            found |= leads_to_loss(&centre->edges[outlet]);
    LIST_EACH (selector, model->selectors) {
        found |= leads_to_loss(&(*selector)->onward);
        LIST_EACH (option, (*selector)->options) found |= option->target->kind == TARGET_LOSS;
    }
    return found;
}

bool edges_always_route(const RouteEdges *edges, size_t class_id) {
    EDGES_EACH(edge, edges, class_id)
    if (!edge->condition) return true;
    return false;
}

/* Whether some class leaves the network by this outlet, for want of a route. */
static bool lets_out(const Centre *centre, AlgSimOutlet outlet) {
    LIST_EACH (visit, centre->visits)
        if (!edges_always_route(&centre->edges[outlet], visit->class_id)) return true;
    return false;
}

const Target *edges_sole_target(const RouteEdges *edges) {
    const RouteEdge *first = edges->items;
    return edges->count && !first->condition && !first->classes.count ? first->target : NULL;
}

static bool all_go_to(const RouteEdges *edges, TargetKind kind) {
    const Target *target = edges_sole_target(edges);
    return target && target->kind == kind;
}

static bool trips_are_visits(const Model *model) {
    const Centre *centre = model->centres.items;
    if (model->centres.count != 1 || centre->held || centre->visited || model->changes_classes)
        return false;
    for (int outlet = 0; outlet < ALGSIM_OUTLET_COUNT; outlet++) {
        const RouteEdges *edges = &centre->edges[outlet];
        if (edges->count && !(outlet == ALGSIM_OUTLET_SERVED && all_go_to(edges, TARGET_EXIT)))
            return false;
    }
    LIST_EACH (source, model->sources)
        if (!all_go_to(&source->edges, TARGET_CENTRE)) return false;
    return true;
}

void draft_find_fates(Model *model) {
    model->trips_are_visits = trips_are_visits(model);
    model->can_lose = has_route_to_loss(model);
    LIST_EACH (source, model->sources)
        model->can_lose |= !edges_always_route(&source->edges, source->first_class);
    LIST_EACH (centre, model->centres) {
        /* A process that a centre turns away may take its customer out of the network. */
        if (centre->held || centre->visited) {
            model->can_lose |=
                model->stages.count &&
                (centre->loses_interrupted || (isfinite(centre->capacity) && !centre->blocks));
            model->can_abandon |= model->stages.count && centre->has_patience;
            if (!centre->property[ALGSIM_PROPERTY_SERVICE]) continue;
        }
        model->can_lose |= centre_can_lose(centre) && lets_out(centre, ALGSIM_OUTLET_LOST);
        model->can_abandon |= centre->has_patience && lets_out(centre, ALGSIM_OUTLET_ABANDONED);
    }
}

bool model_can_happen(const Model *model, const Centre *centre, AlgSimMetric metric) {
    if (centre) return can_happen_at(centre, metric);
    switch (metric) {
    case ALGSIM_METRIC_LOST:
    case ALGSIM_METRIC_LOSS_PROBABILITY: return model->can_lose;
    case ALGSIM_METRIC_ABANDONED:
    case ALGSIM_METRIC_ABANDON_PROBABILITY: return model->can_abandon;
    default: return metric != ALGSIM_METRIC_UNFINISHED;
    }
}
