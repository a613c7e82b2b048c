/* Moving customers between places: routes, blocking, fork and join, and leaving the network. */
#ifndef ENGINE_ROUTING_H
#define ENGINE_ROUTING_H

#include "engine/supply.h"

/* From a source or a stage, at once. */
void routing_send(Engine *engine, Customer *customer, const Arrows *arrows, const Owner *origin);
/* From a station, once every service of this instant has ended. */
void routing_depart(Engine *engine, Station *station, Customer *customer, AlgSimOutlet outlet);
/* At EVENT_MOVE. */
void routing_move_next(Engine *engine);
/* Moves a station's leavers ahead of their turn, because somebody depends on their having left. */
void routing_settle(Engine *engine, Station *station);
/* After a place has opened at a station that blocks. */
void routing_admit_entrants(Engine *engine, Station *station);

#endif
