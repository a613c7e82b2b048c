/* Moving customers between places: routes, blocking, fork and join, and leaving the network. The
 * common cases are in routing_steps.h. */
#ifndef ENGINE_ROUTING_H
#define ENGINE_ROUTING_H

#include "engine/supply.h"

/* Its destinations may be TO_BE_ASKED, or selectors that have yet to pick. */
Way *routing_way_of(Engine *engine, const Arrows *arrows, Way *spare);
/* Settles those. */
Destination routing_decide(Engine *engine, Customer *customer, Destination so_far,
                           const Arrows *arrows, const Owner *origin);
/* For a customer that holds no server. If it goes nowhere, `fate` names how its trip ended. */
void routing_go(Engine *engine, Customer *customer, Destination destination, AlgSimOutlet fate);
/* From a stage. */
void routing_send(Engine *engine, Customer *customer, const Arrows *arrows, const Owner *origin);
/* For one who has just been lost at this station. */
void routing_overflow(Engine *engine, Station *station, Customer *customer);
/* From a station, once every service of this instant has ended. */
void routing_move_or_queue(Engine *engine, Station *station, Customer *customer,
                           AlgSimOutlet outlet);
/* At EVENT_MOVE. */
void routing_move_next(Engine *engine);
/* Moves a station's leavers ahead of their turn, because somebody depends on their having left. */
void routing_settle(Engine *engine, Station *station);
/* After a place has opened at a station that blocks. */
void routing_admit_entrants(Engine *engine, Station *station);

#endif
