/* The traffic equations: supplies and shares go in, and each node's flow comes out. */
#ifndef THEORY_TRAFFIC_H
#define THEORY_TRAFFIC_H

#include "theory/flows.h"

/* Nodes that all lead to one another. */
typedef struct Component {
    NodeRange span; /* of Traffic.order */
    bool is_trap;   /* nobody ever leaves it */
} Component;

typedef struct Traffic {
    Flows *flows;
    size_t *order;
    LIST(Component) components; /* downstream first */
    double *pending, *previous; /* by node: flow that is yet to be passed on */
    double effort;              /* left to spend, in edges followed */
} Traffic;

Traffic traffic_new(Flows *flows);
/* Nothing leaves an uncertain node, and one whose flow would take long to find becomes uncertain.
 */
void traffic_solve(Traffic *traffic);

#endif
