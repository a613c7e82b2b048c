/* A customer's life at one station: arriving, waiting, being served and leaving. */
#ifndef ENGINE_STATION_H
#define ENGINE_STATION_H

#include "engine/state.h"

/* False when the station is full and the customer was lost there. */
bool station_arrive(Engine *engine, Station *station, Customer *customer);

/* The events. Each hands the customer to engine/routing.h once it has to move. */
void station_end_service(Engine *engine, Customer *customer);
void station_end_shared_service(Engine *engine, Station *station);
void station_end_patience(Engine *engine, Customer *customer);

/* A finished customer gives back the server and the place that it was holding. */
void station_let_go(Engine *engine, Customer *customer, bool was_blocked);
/* A process gives back the server that it took. */
void station_release(Engine *engine, Customer *holder);
/* Its server has failed. */
void station_interrupt(Engine *engine, Customer *customer);
/* Starts whoever can start, after a change in the servers. */
void station_dispatch(Engine *engine, Station *station);
/* Tells whoever watches the station's counts. */
void station_announce(Engine *engine, Station *station);

static inline bool station_is_full(const Station *station) {
    return station->present >= station->capacity;
}

#endif
