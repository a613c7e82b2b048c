#include "theory/flows.h"

#include <math.h>
#include <stdlib.h>

enum { MOST_NODES = 2000000, MOST_EDGES = 8000000 };

typedef struct Builder {
    Flows *flows;
    size_t class_id;
    size_t *centres, *stages, *selectors, *steps; /* the latest node made for each, plus 1 */
    size_t *forked_by;                            /* by centre: the latest fork into it, plus 1 */
    size_t from;
} Builder;

const Source *flows_source(const Flows *flows, size_t class_id) {
    return &flows->model->sources.items[flows->model->classes.items[class_id].source];
}

static void count_visitors(Flows *flows, size_t index) {
    const Centre *centre = &flows->model->centres.items[index];
    const Source *previous = NULL;
    double count = centre->forked ? INFINITY : 0;
    LIST_EACH (visit, centre->visits) {
        const Source *source =
            visit->class_id == NO_CLASS ? NULL : flows_source(flows, visit->class_id);
        if (!source || !source->closed)
            count = INFINITY;
        else if (source != previous)
            count += source->property[ALGSIM_PROPERTY_SIZE]->number;
        previous = source;
    }
    flows->visitors[index] = count;
}

/* A copy made by todos has a node without a target, since it ends at its centre. */
static size_t add_node(Builder *builder, const Target *target, bool is_copy) {
    Flows *flows = builder->flows;
    Node node = {.target = is_copy ? NULL : target, .next_at_centre = NO_NODE, .leaks = is_copy};
    if (target && target->kind == TARGET_CENTRE) {
        node.centre = &flows->model->centres.items[target->index];
        node.visit = centre_visit(node.centre, builder->class_id);
        node.next_at_centre = flows->first_at_centre[target->index];
        flows->first_at_centre[target->index] = flows->nodes.count;
    }
    LIST_PUSH(flows->nodes, node);
    return flows->nodes.count - 1;
}

static void add_edge(Builder *builder, size_t to, double share) {
    Flows *flows = builder->flows;
    LIST_PUSH(flows->edges, (Edge){to, isnan(share) ? 0 : share});
    flows->nodes.items[builder->from].edge_count++;
    if (!isnan(share)) return;
    flows->nodes.items[builder->from].leaks = true;
    flows->nodes.items[to].marks |= MARK_UNCERTAIN;
}

/* `share` is NAN where it is unknown, and a NULL target is the exit. */
static void lead_to(Builder *builder, const Target *target, double share) {
    if (share == 0) return;
    if (!target || target->kind == TARGET_EXIT || target->kind == TARGET_LOSS) {
        Node *from = &builder->flows->nodes.items[builder->from];
        from->leaks = true;
        if (target && target->kind == TARGET_LOSS) from->loss_share += share;
        return;
    }
    size_t *latest = target->kind == TARGET_CENTRE  ? builder->centres
                     : target->kind == TARGET_STAGE ? builder->stages
                                                    : builder->selectors;
    /* Each step of a plan is a node of its own. */
    latest = target->step ? &builder->steps[target->step] : &latest[target->index];
    if (*latest <= builder->flows->of_class[builder->class_id].first)
        *latest = add_node(builder, target, false) + 1;
    add_edge(builder, *latest - 1, share);
}

static void be_irregular(Builder *builder) {
    builder->flows->nodes.items[builder->from].irregular = true;
}

static void follow(Builder *builder, const RouteEdges *edges, double share) {
    const Target *here = builder->flows->nodes.items[builder->from].target;
    uint32_t step = here ? here->step : 0;
    /* A population's solution takes one node for each centre. */
    if (step && flows_source(builder->flows, builder->class_id)->closed) be_irregular(builder);
    EDGES_EACH(edge, edges, builder->class_id) {
        if (edge->after_step && step && edge->after_step != step) continue;
        if (!edge->condition || (edge->after_step && step)) {
            lead_to(builder, edge->target, share);
            return;
        }
        be_irregular(builder);
        share = NAN;
        lead_to(builder, edge->target, share);
    }
    lead_to(builder, NULL, share);
    /* Whoever no route takes out of a source is lost. */
    Node *from = &builder->flows->nodes.items[builder->from];
    if (!from->target && !from->centre) from->loss_share += share;
}

static void leave_centre(Builder *builder, size_t index) {
    const Centre *centre = &builder->flows->model->centres.items[index];
    double visitors = builder->flows->visitors[index];
    const bool used[ALGSIM_OUTLET_COUNT] = {[ALGSIM_OUTLET_LOST] = centre->capacity < visitors ||
                                                                   centre->loses_interrupted,
                                            [ALGSIM_OUTLET_ABANDONED] = centre->has_patience};
    bool loses = used[ALGSIM_OUTLET_LOST] || used[ALGSIM_OUTLET_ABANDONED];
    if (centre_goes_on(centre, builder->class_id))
        follow(builder, &centre->edges[ALGSIM_OUTLET_SERVED],
               loses || centre_has(centre, ALGSIM_PROPERTY_ASSEMBLY) ? NAN : 1);
    else
        lead_to(builder, NULL, NAN);
    for (int outlet = 0; outlet < ALGSIM_OUTLET_COUNT; outlet++) {
        if (!used[outlet]) continue;
        if (centre->edges[outlet].count) be_irregular(builder);
        follow(builder, &centre->edges[outlet], NAN);
    }
}

static void leave_fork(Builder *builder, const Target *fork) {
    be_irregular(builder);
    LIST_EACH (member, fork->centres) {
        size_t *forked_by = &builder->forked_by[(*member)->index];
        size_t copy = add_node(builder, *member, true);
        if (*forked_by == builder->from + 1) /* two copies at once are a batch */
            builder->flows->nodes.items[copy].marks |= MARK_IMPURE;
        *forked_by = builder->from + 1;
        add_edge(builder, copy, fork->is_computed ? NAN : 1);
    }
    follow(builder, &fork->onward, NAN);
}

static void leave_selector(Builder *builder, const Target *selector) {
    bool is_drawn = selector->selector == ALGSIM_SELECTOR_CHOICE ||
                    selector->selector == ALGSIM_SELECTOR_RANDOM || selector->options.count == 1;
    bool is_unknown = !is_drawn && (selector->selector == ALGSIM_SELECTOR_SHORTEST ||
                                    selector->selector == ALGSIM_SELECTOR_COMPUTED);
    if (!is_drawn) be_irregular(builder);
    long double total = 0;
    LIST_EACH (option, selector->options) total += option->probability;
    LIST_EACH (option, selector->options)
        lead_to(builder, option->target,
                is_unknown                     ? NAN
                : selector->options.count == 1 ? 1
                                               : (double)(option->probability / total));
}

static void expand(Builder *builder) {
    Flows *flows = builder->flows;
    Node *node = &flows->nodes.items[builder->from];
    const Target *target = node->target;
    node->first_edge = flows->edges.count;
    if (!target) {
        if (!node->centre) follow(builder, &flows_source(flows, builder->class_id)->edges, 1);
    } else if (target->kind == TARGET_CENTRE) {
        leave_centre(builder, target->index);
    } else if (target->kind == TARGET_STAGE) {
        be_irregular(builder);
        follow(builder, &flows->model->stages.items[target->index].edges, NAN);
    } else if (target->selector == ALGSIM_SELECTOR_ALL) {
        leave_fork(builder, target);
    } else {
        leave_selector(builder, target);
    }
}

static bool sends_nobody(const Flows *flows, size_t class_id) {
    const Source *source = flows_source(flows, class_id);
    const Value *amount =
        source->property[source->closed ? ALGSIM_PROPERTY_SIZE : ALGSIM_PROPERTY_RATE];
    return flows->model->classes.items[class_id].share == 0 ||
           (amount && amount->kind == VALUE_NUMBER && amount->number == 0);
}

bool flows_build(Flows *flows, const Model *model, Arena *arena) {
    size_t centres = model->centres.count;
    *flows = (Flows){.model = model,
                     .arena = arena,
                     .of_class = NEW_ARRAY(arena, NodeRange, model->classes.count),
                     .first_at_centre = NEW_ARRAY(arena, size_t, centres),
                     .visitors = NEW_ARRAY(arena, double, centres)};
    /* Where no source sends anybody, the empty spans still need an array to point into. */
    flows->nodes.items = memory_zeroed(1, sizeof(Node));
    /* Customers who change class or line leave the graph's edges. */
    if (model->changes_classes) return false;
    LIST_EACH (centre, model->centres)
        if (centre_has(centre, ALGSIM_PROPERTY_JOCKEYING)) return false;
    Builder builder = {.flows = flows,
                       .steps = NEW_ARRAY(arena, size_t, model->steps.count + 1),
                       .centres = NEW_ARRAY(arena, size_t, centres),
                       .stages = NEW_ARRAY(arena, size_t, model->stages.count),
                       .selectors = NEW_ARRAY(arena, size_t, model->selectors.count),
                       .forked_by = NEW_ARRAY(arena, size_t, centres)};
    for (size_t i = 0; i < centres; i++) {
        flows->first_at_centre[i] = NO_NODE;
        count_visitors(flows, i);
    }
    for (; builder.class_id < model->classes.count; builder.class_id++) {
        flows->of_class[builder.class_id].first = flows->nodes.count;
        if (!sends_nobody(flows, builder.class_id)) add_node(&builder, NULL, false);
        for (; builder.from < flows->nodes.count; builder.from++) {
            if (flows->nodes.count > MOST_NODES || flows->edges.count > MOST_EDGES) return false;
            expand(&builder);
        }
        flows->of_class[builder.class_id].end = flows->nodes.count;
    }
    return true;
}

void flows_free(Flows *flows) {
    free(flows->nodes.items);
    free(flows->edges.items);
}

static void reach(Flows *flows, Indices *pending, size_t index, Mark mark) {
    if (flows->nodes.items[index].marks & mark) return;
    flows->nodes.items[index].marks |= mark;
    LIST_PUSH(*pending, index);
}

void flows_spread(Flows *flows, Mark mark) {
    Indices pending = {0};
    for (size_t i = 0; i < flows->nodes.count; i++)
        if (flows->nodes.items[i].marks & mark) LIST_PUSH(pending, i);
    while (pending.count) {
        const Node *node = &flows->nodes.items[pending.items[--pending.count]];
        for (size_t i = 0; i < node->edge_count; i++)
            reach(flows, &pending, flows->edges.items[node->first_edge + i].to, mark);
        if (!node->centre) continue;
        /* The nodes of a centre are passed round as a ring. */
        size_t first = flows->first_at_centre[node->centre - flows->model->centres.items];
        reach(flows, &pending, node->next_at_centre == NO_NODE ? first : node->next_at_centre,
              mark);
    }
    free(pending.items);
}

void flows_mark_output(Flows *flows, const Node *node, Mark mark) {
    for (size_t i = 0; i < node->edge_count; i++)
        flows->nodes.items[flows->edges.items[node->first_edge + i].to].marks |= mark;
}

void flows_mark_centre_output(Flows *flows, size_t centre, Mark mark) {
    EACH_NODE_AT (node, flows, centre) flows_mark_output(flows, node, mark);
}

unsigned flows_centre_marks(const Flows *flows, size_t centre) {
    const Node *node = flows_node(flows, flows->first_at_centre[centre]);
    return node ? node->marks : 0;
}
