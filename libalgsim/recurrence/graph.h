/* Turns a model's routes into the nodes of a pipeline. */
#ifndef RECURRENCE_GRAPH_H
#define RECURRENCE_GRAPH_H

#include "recurrence/node.h"

typedef struct Graph {
    Node *nodes;            /* by Destination, so also below 0 */
    Node sources;           /* stands for all of them */
    Destination *entrances; /* by class */
    LIST(Node *) order;     /* each comes after those that send to it */
    Node *lone[2];          /* holds that order where trips are visits */
    size_t depth;           /* the most centres that a customer visits */
    size_t inbox_count;     /* of the nodes that are sent customers one by one */
    bool is_closed;         /* one population goes round the line that starts at sources.direct */
} Graph;

/* False where the model has no pipeline. */
bool graph_open(Graph *graph, Attempt *attempt);

#endif
