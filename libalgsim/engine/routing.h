/* Moving customers between places: routes, blocking, fork and join, and leaving the network. The
 * common cases are in routing_steps.h. */
#ifndef ENGINE_ROUTING_H
#define ENGINE_ROUTING_H

#include "engine/sampler.h"

/* Its destinations may be TO_BE_ASKED, or selectors that have yet to pick. */
NextHop *routing_next_hop_of(Engine *engine, const RouteEdges *edges, NextHop *spare);
/* Settles those. */
Destination routing_decide(Engine *engine, Customer *customer, Destination so_far,
                           const RouteEdges *edges, const Owner *origin);
/* For a customer that holds no server. If it goes nowhere, `fate` names how its trip ended. */
void routing_go(Engine *engine, Customer *customer, Destination destination, AlgSimOutlet fate);
/* From a stage. `fate` is how the trip ends if the customer leaves the network in this instant. */
void routing_send(Engine *engine, Customer *customer, const RouteEdges *edges, AlgSimOutlet fate);
/* At a centre that blocks, for one who holds no server: true if it must wait for a place. */
bool routing_hold_outside(Engine *engine, CentreState *centre, Customer *customer);
/* For one who has just been lost at this centre. */
void routing_overflow(Engine *engine, CentreState *centre, Customer *customer);
/* From a centre, once every service of this instant has ended. */
void routing_move_or_queue(Engine *engine, CentreState *centre, Customer *customer,
                           AlgSimOutlet outlet);
/* The same, always as an event of this instant. */
void routing_queue_move(Engine *engine, CentreState *centre, Customer *customer,
                        AlgSimOutlet outlet);
/* At EVENT_MOVE. */
void routing_move_next(Engine *engine);
/* Moves a centre's leavers ahead of their turn, because somebody depends on their having left. */
void routing_settle(Engine *engine, CentreState *centre);
/* After a place has opened at a centre that blocks. */
void routing_admit_entrants(Engine *engine, CentreState *centre);

#endif
