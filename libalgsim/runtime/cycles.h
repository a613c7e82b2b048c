/* Frees the actors that only refer to one another, which counting references never would. */
#ifndef RUNTIME_CYCLES_H
#define RUNTIME_CYCLES_H

#include "runtime/object.h"

/* For each actor that has a field that owns something, as it is made and as it is freed. */
void cycles_add(ObjectHeap *heap, Actor *actor);
void cycles_remove(ObjectHeap *heap, const Actor *actor);
/* Not for use inside an atomic block. The second waits until enough actors have piled up to pay for
 * the search. */
void cycles_collect(AlgSim *sim);
void cycles_collect_if_due(AlgSim *sim);

#endif
