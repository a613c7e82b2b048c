/* A customer's life at one centre: arriving, waiting, being served and leaving. */
#ifndef ENGINE_CENTRE_H
#define ENGINE_CENTRE_H

#include "engine/state.h"

/* centre_arrive, not inlined. */
bool centre_admit(Engine *engine, CentreState *centre, Customer *customer);

/* The general cases of centre_steps.h, for a centre that has features. */
typedef struct Steps {
    bool (*arrive)(Engine *engine, CentreState *centre, Customer *customer);
    bool (*end_service)(Engine *engine, CentreState *centre, Customer *customer);
} Steps;
void centre_choose_steps(CentreState *centre);
/* Whether a full centre takes the newcomer all the same, since it displaces somebody. The one who
 * would be served last is then lost instead. */
bool centre_yields_to(const Engine *engine, const CentreState *centre, const Customer *newcomer);
void centre_lose_last(Engine *engine, CentreState *centre);
/* Of a visit under way, at a centre that has features. */
Ticks centre_wait_so_far(Engine *engine, const Customer *customer);
/* For those who wait. */
void centre_preempt(Engine *engine, CentreState *centre);

/* Takes out one who waits or is in service, as having given up. */
void centre_withdraw(Engine *engine, Customer *customer);

/* For one who gives up without having waited; other abandonments count among those who waited. */
void centre_count_unqueued(Engine *engine, const CentreState *centre, const Customer *customer);

/* At EVENT_PATIENCE. False when the customer is served after all. */
bool centre_end_patience(Engine *engine, Customer *customer);

/* A finished customer gives back the server and the place that it was holding. */
void centre_let_go(Engine *engine, Customer *customer, bool was_blocked);
/* Its server has failed. */
void centre_interrupt(Engine *engine, Customer *customer);
/* Starts whoever can start, after a change in the servers. */
void centre_dispatch(Engine *engine, CentreState *centre);
/* For a centre that is already at work. */
void centre_add_feature(CentreState *centre, unsigned feature);
/* Tells whoever watches the centre's counts. */
void centre_announce(Engine *engine, CentreState *centre);

static inline bool centre_is_full(const CentreState *centre) {
    return centre->present >= centre->capacity;
}

#endif
