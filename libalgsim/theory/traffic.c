/* Components are solved from upstream down, each by passing flow round its loops. What is still
 * going round soon shrinks by one factor per sweep, and the rest is then a geometric series. */
#include "theory/traffic.h"

#include <math.h>

enum { MOST_SWEEPS = 200000 };
static const double TOLERANCE = 1e-11, EFFORT = 2e8;

/* Tarjan's algorithm, with its recursion kept in `parent`. */
typedef struct Probe {
    size_t number, low, parent, next_edge;
    size_t component; /* plus 1, once known */
} Probe;

typedef struct ComponentSearch {
    Traffic *traffic;
    Probe *probes;
    size_t *stack, height, numbered, ordered;
} ComponentSearch;

static void close_component(ComponentSearch *search, size_t root) {
    Traffic *traffic = search->traffic;
    const Flows *flows = traffic->flows;
    size_t bottom = search->height - 1, id = traffic->components.count + 1;
    while (search->stack[bottom] != root) bottom--;
    Component component = {.span.first = search->ordered, .is_trap = true};
    for (size_t i = bottom; i < search->height; i++) {
        search->probes[search->stack[i]].component = id;
        traffic->order[search->ordered++] = search->stack[i];
    }
    for (; search->height > bottom; search->height--) {
        const Node *node = &flows->nodes.items[search->stack[search->height - 1]];
        component.is_trap &= !node->leaks;
        for (size_t i = 0; i < node->edge_count; i++)
            component.is_trap &=
                search->probes[flows->edges.items[node->first_edge + i].to].component == id;
    }
    component.span.end = search->ordered;
    ARENA_PUSH(flows->arena, traffic->components, component);
}

static void open_node(ComponentSearch *search, size_t index, size_t parent) {
    search->numbered++;
    search->probes[index] = (Probe){search->numbered, search->numbered, parent, 0, 0};
    search->stack[search->height++] = index;
}

static void search_from(ComponentSearch *search, size_t at) {
    const Flows *flows = search->traffic->flows;
    open_node(search, at, NO_NODE);
    while (at != NO_NODE) {
        Probe *probe = &search->probes[at];
        const Node *node = &flows->nodes.items[at];
        if (probe->next_edge == node->edge_count) {
            if (probe->low == probe->number) close_component(search, at);
            at = probe->parent;
            continue;
        }
        size_t to = flows->edges.items[node->first_edge + probe->next_edge].to;
        const Probe *next = &search->probes[to];
        if (!next->number) {
            open_node(search, to, at);
            at = to;
            continue;
        }
        if (!next->component && next->low < probe->low) probe->low = next->low;
        probe->next_edge++;
    }
}

Traffic traffic_new(Flows *flows) {
    size_t count = flows->nodes.count;
    Traffic traffic = {.flows = flows,
                       .order = NEW_ARRAY(flows->arena, size_t, count),
                       .pending = NEW_ARRAY(flows->arena, double, count),
                       .previous = NEW_ARRAY(flows->arena, double, count),
                       .effort = EFFORT};
    ComponentSearch search = {.traffic = &traffic,
                              .probes = NEW_ARRAY(flows->arena, Probe, count),
                              .stack = NEW_ARRAY(flows->arena, size_t, count)};
    for (size_t i = 0; i < count; i++)
        if (!search.probes[i].number) search_from(&search, i);
    return traffic;
}

static void send(Traffic *traffic, const Node *node, double amount) {
    traffic->effort -= (double)node->edge_count + 4;
    if (node->marks & MARK_UNCERTAIN) return;
    for (size_t i = 0; i < node->edge_count; i++) {
        const Edge *edge = &traffic->flows->edges.items[node->first_edge + i];
        traffic->pending[edge->to] += amount * edge->share;
    }
}

static void sweep(Traffic *traffic, NodeRange span) {
    for (size_t i = span.first; i < span.end; i++) {
        size_t index = traffic->order[i];
        Node *node = &traffic->flows->nodes.items[index];
        double amount = traffic->pending[index];
        traffic->pending[index] = 0;
        node->flow += amount;
        if (!node->forced) send(traffic, node, amount);
    }
}

/* What to multiply the pending flow by, to stand for all the sweeps to come; 0 while that is in
 * doubt. No later sweep can shrink it by more than this one's best factor, or less than its worst.
 */
static double rest_of_series(Traffic *traffic, NodeRange span) {
    double lowest = INFINITY, highest = 0, weight = 0;
    for (size_t i = span.first; i < span.end; i++) {
        size_t index = traffic->order[i];
        double now = traffic->pending[index], before = traffic->previous[index];
        traffic->previous[index] = now;
        if (now < 1e-290 && before < 1e-290) continue;
        lowest = fmin(lowest, now / before);
        highest = fmax(highest, now / before);
        weight = fmax(weight, now / traffic->flows->nodes.items[index].flow);
    }
    if (weight < 1e-17) return 1;
    if (!(highest < 1)) return 0;
    double error = (highest - lowest + 1e-16) / (1 - highest);
    return error * fmin(1, weight / (1 - highest)) < TOLERANCE ? 2 / (2 - highest - lowest) : 0;
}

static bool solve_component(Traffic *traffic, NodeRange span) {
    for (int i = 0; i < MOST_SWEEPS && (!i || traffic->effort > 0); i++) {
        sweep(traffic, span);
        double factor = rest_of_series(traffic, span);
        if (factor == 0) continue;
        for (size_t k = span.first; k < span.end; k++)
            traffic->pending[traffic->order[k]] *= factor;
        sweep(traffic, span);
        return true;
    }
    return false;
}

void traffic_solve(Traffic *traffic) {
    Flows *flows = traffic->flows;
    flows_spread(flows, MARK_UNCERTAIN);
    for (size_t i = 0; i < flows->nodes.count; i++) {
        flows->nodes.items[i].flow = traffic->previous[i] = 0;
        traffic->pending[i] = flows->nodes.items[i].external_rate;
    }
    LIST_EACH (node, flows->nodes)
        if (node->forced) send(traffic, node, node->output);
    for (size_t i = traffic->components.count; i-- > 0;) {
        NodeRange span = traffic->components.items[i].span;
        if (!solve_component(traffic, span))
            flows->nodes.items[traffic->order[span.first]].marks |= MARK_UNCERTAIN;
    }
    flows_spread(flows, MARK_UNCERTAIN);
}
