/* A customer's life at one station: arriving, waiting, being served and leaving. */
#ifndef ENGINE_STATION_H
#define ENGINE_STATION_H

#include "engine/state.h"

/* station_arrive, not inlined. */
bool station_admit(Engine *engine, Station *station, Customer *customer);

/* The general cases of station_steps.h, for a station that has features. */
typedef struct Steps {
    bool (*arrive)(Engine *engine, Station *station, Customer *customer);
    bool (*end_service)(Engine *engine, Station *station, Customer *customer);
} Steps;
void station_choose_steps(Station *station);
void station_start_sharing(Engine *engine, Station *station, Customer *customer);
/* True if the newcomer displaced somebody, and so has started. */
bool station_preempt_for(Engine *engine, Station *station, Customer *newcomer);
/* For those who wait. */
void station_preempt(Engine *engine, Station *station);

/* At EVENT_PATIENCE. False when the customer is served after all. */
bool station_end_patience(Engine *engine, Customer *customer);

/* A finished customer gives back the server and the place that it was holding. */
void station_let_go(Engine *engine, Customer *customer, bool was_blocked);
/* Its server has failed. */
void station_interrupt(Engine *engine, Customer *customer);
/* Starts whoever can start, after a change in the servers. */
void station_dispatch(Engine *engine, Station *station);
/* For a station that is already at work. */
void station_add_feature(Station *station, unsigned feature);
/* Tells whoever watches the station's counts. */
void station_announce(Engine *engine, Station *station);

static inline bool station_is_full(const Station *station) {
    return station->present >= station->capacity;
}

#endif
