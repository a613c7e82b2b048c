#include "recurrence/graph.h"

#include "recurrence/eligibility.h"

static bool is_exit(Destination destination) {
    return destination < 0 && destination > TO_FIRST_WAYPOINT;
}

static void link_nodes(Graph *graph, Arena *arena, Node *from, Destination destination) {
    Node *to = &graph->nodes[destination];
    if (to->last_input == from) return;
    to->last_input = from;
    to->input_count++;
    ARENA_PUSH(arena, from->outputs, to);
}

/* A selector among another's options is no node, since it has only that one's customers. */
static void link_options(Graph *graph, Arena *arena, Node *from, const Target *selector) {
    LIST_EACH (option, selector->options) {
        if (option->target->kind == TARGET_SELECTOR)
            link_options(graph, arena, from, option->target);
        else
            link_nodes(graph, arena, from, option->target->destination);
    }
}

static void link_centre(Graph *graph, Arena *arena, Node *node) {
    const Queue *queue = node->queue;
    for (const ClassAtQueue *visits = queue->classes;
         visits < queue->classes + queue->centre->visits.count; visits++) {
        link_nodes(graph, arena, node, visits->destinations[FATE_SERVED]);
        if (queue->features & (WITH_RING | WITH_PLACES))
            link_nodes(graph, arena, node, visits->destinations[FATE_LOST]);
        if (queue->features & WITH_PATIENCE)
            link_nodes(graph, arena, node, visits->destinations[FATE_ABANDONED]);
    }
}

static bool open_centre(Graph *graph, Attempt *attempt, size_t index) {
    const Centre *centre = &attempt->model->centres.items[index];
    Node *node = &graph->nodes[index];
    node->queue = arena_raw(attempt->arena, 1, sizeof(Queue));
    queue_open(node->queue, attempt, centre);
    node->nodes = attempt->model->trips_are_visits ? NULL : graph->nodes;
    node->order = (uint64_t)index << ORDER_SERIAL_BITS;
    if (eligibility_needs_events(attempt->model, centre)) {
        node->method = &by_events_method;
        return by_events_open(node);
    }
    node->method = centre->discipline == ALGSIM_DISCIPLINE_PS    ? &sharing_method
                   : eligibility_is_fifo(attempt->model, centre) ? &fifo_method
                                                                 : &priority_method;
    if (node->method == &sharing_method) sharing_open(node);
    return node->method != &priority_method || priority_open(node);
}

/* The centre to which all that a FIFO centre serves go, and no others; or NULL. */
static Node *sole_successor(const Graph *graph, const Node *node) {
    const Queue *queue = node->queue;
    Destination next = queue->classes->destinations[FATE_SERVED];
    for (const ClassAtQueue *visits = queue->classes;
         visits < queue->classes + queue->centre->visits.count; visits++)
        if (visits->destinations[FATE_SERVED] != next || visits->destinations[FATE_LOST] == next ||
            visits->destinations[FATE_ABANDONED] == next)
            return NULL;
    return node->method == &fifo_method && (is_exit(next) || graph->nodes[next].input_count == 1)
               ? &graph->nodes[next]
               : NULL;
}

/* False where blocking, or a population, needs a line and there is none. */
static bool join_nodes(Graph *graph, Node *node) {
    const Queue *queue = node->queue;
    Node *next = sole_successor(graph, node);
    if (!queue->centre->can_be_blocked && !graph->is_closed) {
        if (next && !node->is_member && fifo_send_straight_on(node, next)) node->direct = next;
        return true;
    }
    if (!next ||
        queue->features & ~(unsigned)(WITH_CLASSES | WITH_RING | WITH_BLOCKING | WITH_FAILURES))
        return false;
    if (next == &graph->nodes[TO_EXIT]) return graph->is_closed;
    node->next_in_line = next;
    if (next->method != &fifo_method ||
        (!next->queue->centre->blocks && next->queue->features & WITH_RING))
        return false;
    /* Whether it has room in an instant then depends on moves further down the line. */
    bool is_first = !node->last_input->queue || !node->last_input->queue->centre->can_be_blocked;
    bool only_from_sources = node->input_count == 1 && node->last_input == &graph->sources;
    return !is_first || !(queue->features & WITH_RING) || only_from_sources || graph->is_closed;
}

/* False where there is a loop. */
static bool sort_nodes(Graph *graph, Attempt *attempt, size_t below, size_t count) {
    size_t *seen = NEW_ARRAY(attempt->arena, size_t, count) + below,
           *depths = NEW_ARRAY(attempt->arena, size_t, count) + below;
    size_t centres_left = 0;
    LIST_EACH (centre, attempt->model->centres) centres_left += centre->visits.count > 0;
    ARENA_PUSH(attempt->arena, graph->order, &graph->sources);
    for (size_t done = 0; done < graph->order.count; done++) {
        const Node *node = graph->order.items[done];
        size_t depth = (done ? depths[node - graph->nodes] : 0) + (node->queue != NULL);
        centres_left -= node->queue != NULL;
        if (depth > graph->depth) graph->depth = depth;
        LIST_EACH (output, node->outputs) {
            ptrdiff_t index = *output - graph->nodes;
            if (depth > depths[index]) depths[index] = depth;
            if (++seen[index] == (*output)->input_count)
                ARENA_PUSH(attempt->arena, graph->order, *output);
        }
    }
    return !centres_left;
}

static bool has_merges(const Graph *graph) {
    LIST_EACH (node, graph->order)
        if ((*node)->input_count > 1 && !is_exit((Destination)(*node - graph->nodes))) return true;
    return false;
}

static void link_all(Graph *graph, Attempt *attempt) {
    const Model *model = attempt->model;
    for (size_t i = 0; i < model->centres.count; i++)
        if (graph->nodes[i].queue) link_centre(graph, attempt->arena, &graph->nodes[i]);
    graph->entrances = arena_raw(attempt->arena, model->classes.count, sizeof(Destination));
    for (size_t i = 0; i < model->classes.count; i++) {
        graph->entrances[i] = attempt_destination(attempt_entrance(model, i), FATE_LOST);
        link_nodes(graph, attempt->arena, &graph->sources, graph->entrances[i]);
    }
    LIST_EACH (selector, model->selectors) {
        Node *node = &graph->nodes[(*selector)->destination];
        if (node->input_count) link_options(graph, attempt->arena, node, *selector);
    }
}

/* Short replications of one queue spend much of their time here. */
static bool open_lone_centre(Graph *graph, Attempt *attempt) {
    Node *centre = NEW(attempt->arena, Node);
    *graph = (Graph){.nodes = centre,
                     .lone = {&graph->sources, centre},
                     .order = {graph->lone, 2, 2},
                     .depth = 1};
    graph->is_closed = attempt->model->sources.items->closed;
    graph->sources.direct = centre;
    graph->sources.outputs.items = graph->lone + 1;
    graph->sources.outputs.count = 1;
    return open_centre(graph, attempt, 0);
}

bool graph_open(Graph *graph, Attempt *attempt) {
    const Model *model = attempt->model;
    if (model->trips_are_visits &&
        (!model->sources.items->closed || eligibility_circulates_at_one_centre(model)))
        return open_lone_centre(graph, attempt);
    size_t below = model->waypoints.count - (size_t)(TO_FIRST_WAYPOINT + 1),
           count = below + model->centres.count;
    *graph = (Graph){.nodes = NEW_ARRAY(attempt->arena, Node, count) + below,
                     .sources.order = (uint64_t)model->centres.count << ORDER_SERIAL_BITS,
                     .is_closed = model->sources.items->closed};
    for (size_t i = 0; i < model->centres.count; i++)
        if (model->centres.items[i].visits.count && !open_centre(graph, attempt, i)) return false;
    link_all(graph, attempt);
    LIST_EACH (selector, model->selectors) {
        Node *node = &graph->nodes[(*selector)->destination];
        if ((*selector)->selector != ALGSIM_SELECTOR_SHORTEST) continue;
        node->method = &shortest_method;
        node->nodes = graph->nodes;
        /* One with no inputs is among another's options. */
        if (!node->input_count || !shortest_open(node, attempt, *selector)) return false;
    }
    if (!sort_nodes(graph, attempt, below, count)) return false;

    Node *first = graph->sources.outputs.items[0];
    if (graph->sources.outputs.count == 1 && first->input_count == 1) graph->sources.direct = first;
    if (graph->is_closed && (!first->queue || first->queue->features & WITH_RING)) return false;
    LIST_EACH (node, graph->order) {
        if ((*node)->queue && !join_nodes(graph, *node)) return false;
        (*node)->needs_order =
            (*node)->queue ? (*node)->nodes && (*node)->queue->features & (WITH_RING | WITH_PLACES)
                           : (*node)->outputs.count > 0;
        graph->inbox_count += (*node)->direct || (*node)->next_in_line ? 0 : (*node)->outputs.count;
    }
    /* One who crosses a centre in no time goes ahead of the other moves of that instant. */
    return !eligibility_has_instant_stays(model) || !has_merges(graph);
}
