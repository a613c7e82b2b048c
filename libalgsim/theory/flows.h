/* A model's routes as a graph, with a node for each place that each class can reach. A selector is
 * a node too, so that n centres leading to one choice among n make 2n edges. */
#ifndef THEORY_FLOWS_H
#define THEORY_FLOWS_H

#include "model/model.h"

#define NO_NODE SIZE_MAX

/* What holds for a node's input, and so for everything downstream. */
typedef enum Mark {
    MARK_UNCERTAIN = 1, /* `flow` is only the part that is known */
    MARK_IMPURE = 2,    /* neither Poisson nor from within an open product-form network */
    MARK_LASTING = 4,   /* customers may keep coming from outside for the whole run */
    MARK_BURSTS = 8     /* it feels the rare events of a centre that has not seen enough of them */
} Mark;

typedef struct Edge {
    size_t to;
    double share; /* of the node's output; 0 where that is unknown */
} Edge;

typedef struct Node {
    const Target *target; /* NULL for the class's source */
    const Centre *centre; /* or NULL */
    const Visit *visit;
    size_t next_at_centre;
    size_t first_edge, edge_count;
    bool leaks;        /* some customers may leave the network from here */
    bool irregular;    /* it routes by something other than a fresh draw */
    double loss_share; /* of its output, sent to perda */
    unsigned marks;

    double external_rate; /* from outside */
    bool forced;          /* its output is `output`, whatever comes in */
    double output;
    double flow; /* coming in: per time unit, or per cycle for a population */
} Node;

typedef struct NodeRange {
    size_t first, end;
} NodeRange;

typedef struct Flows {
    const Model *model;
    Arena *arena;
    LIST(Node) nodes;
    LIST(Edge) edges;
    NodeRange *of_class;     /* nodes, starting with the source's */
    size_t *first_at_centre; /* or NO_NODE */
    double *visitors;        /* by centre: the most customers that could be there at once */
} Flows;

/* False where the graph would be too large. flows_free is needed either way. */
bool flows_build(Flows *flows, const Model *model, Arena *arena);
void flows_free(Flows *flows);

/* Gives the mark to all that is downstream of a node that has it. The classes at a centre affect
 * one another, so they get it together. */
void flows_spread(Flows *flows, Mark mark);
void flows_mark_output(Flows *flows, const Node *node, Mark mark);
void flows_mark_centre_output(Flows *flows, size_t centre, Mark mark);
unsigned flows_centre_marks(const Flows *flows, size_t centre);

const Source *flows_source(const Flows *flows, size_t class_id);

#define EACH_NODE_AT(node, flows, centre)                                                          \
    for (Node *node = flows_node(flows, (flows)->first_at_centre[centre]); node;                   \
         node = flows_node(flows, node->next_at_centre))
#define EACH_NODE_OF(node, flows, class_id)                                                        \
    for (Node *node = (flows)->nodes.items + (flows)->of_class[class_id].first;                    \
         node < (flows)->nodes.items + (flows)->of_class[class_id].end; node++)

static inline Node *flows_node(const Flows *flows, size_t index) {
    return index == NO_NODE ? NULL : &flows->nodes.items[index];
}

#endif
