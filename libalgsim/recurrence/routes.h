/* Where served customers go, drawn ahead: these routes read nothing of the network's state. */
#ifndef RECURRENCE_ROUTES_H
#define RECURRENCE_ROUTES_H

#include "recurrence/attempt.h"

/* A destination is the index of a centre, or this. */
enum { ROUTE_EXIT = -1, ROUTE_BUFFER = 128 };

typedef struct Route {
    const int32_t *next, *end;
    const Target *target;
    struct Fork *forks;
    int32_t destinations[ROUTE_BUFFER];
} Route;

/* That of the model's one class; NULL where no arrow applies. */
const Target *route_target(const Arrows *arrows);
bool routes_are_blind(const Model *model);

/* One route per centre, then the source's. Places that share a selector share its Route. */
Route **routes_open(Attempt *attempt);
void route_refill(Route *route);

static inline int32_t route_next(Route *route) {
    if (__builtin_expect(route->next == route->end, 0)) route_refill(route);
    return *route->next++;
}

#endif
