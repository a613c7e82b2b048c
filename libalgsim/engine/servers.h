/* A centre's servers as individuals: their numbers, shifts, failures and repairs. Servers 1 to n
 * are the ones on a shift of n, and the lowest free one is taken first. */
#ifndef ENGINE_SERVERS_H
#define ENGINE_SERVERS_H

#include "engine/state.h"

typedef struct Server {
    CentreState *centre; /* or team */
    Customer *customer;
    uint32_t number;
    bool broken;
    /* For operations/. */
    bool has_served;
    uint32_t last_class;
    struct Server *next; /* of the same customer */
    Ticks life;          /* with wear: the busy time left */
    EventSlot failure;
} Server;

void servers_init(Engine *engine, CentreState *centre);
/* Schedules the first failures, which may call the program. */
void servers_start(Engine *engine, CentreState *centre);

/* At a numbered centre. */
void servers_assign(Engine *engine, CentreState *centre, Customer *customer);
void servers_release(Engine *engine, CentreState *centre, const Customer *customer);
Server *servers_take(Engine *engine, CentreState *centre, Customer *customer);
void servers_put_back(Engine *engine, Server *server);
/* With wear: the server is to be busy for so long, or has stopped after so long. */
void servers_start_wear(Engine *engine, Server *server, Ticks length);
void servers_stop_wear(Engine *engine, Server *server, Ticks length);
bool servers_is_broken(const CentreState *centre, const Customer *customer);

/* Keeps the time on duty right while somebody works overtime. */
void servers_update_duty(Engine *engine, CentreState *centre);
/* The most servers that the centre will ever have again. */
int64_t servers_still_to_come(const CentreState *centre);

/* Its servidores may have changed, and is worked out again before anything else happens. */
void servers_reconsider(Engine *engine, CentreState *centre);
void servers_change_shift(Engine *engine, CentreState *centre);
void servers_fail(Engine *engine, Server *server);
void servers_repair(Engine *engine, Server *server);
const CentreState *servers_centre(const Server *server);

#endif
