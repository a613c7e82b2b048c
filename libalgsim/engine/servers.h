/* A station's servers as individuals: their numbers, shifts, failures and repairs. Servers 1 to n
 * are the ones on a shift of n, and the lowest free one is taken first. */
#ifndef ENGINE_SERVERS_H
#define ENGINE_SERVERS_H

#include "engine/state.h"

typedef struct Server Server;

void servers_init(Engine *engine, Station *station);
/* Schedules the first failures, which may call the program. */
void servers_start(Engine *engine, Station *station);

/* At a numbered station. */
void servers_assign(Engine *engine, Station *station, Customer *customer);
void servers_release(Engine *engine, Station *station, const Customer *customer);
bool servers_is_broken(const Station *station, const Customer *customer);

/* Keeps the time on duty right while somebody works overtime. */
void servers_update_duty(Engine *engine, Station *station);
/* The most servers that the station will ever have again. */
int64_t servers_still_to_come(const Station *station);

void servers_change_shift(Engine *engine, Station *station);
void servers_fail(Engine *engine, Server *server);
void servers_repair(Engine *engine, Server *server);
const Station *servers_station(const Server *server);

#endif
