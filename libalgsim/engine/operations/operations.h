/* The steps of a centre with FEATURE_OPERATED: one with teams, batches, assembly, set-ups,
 * jockeying, push-out, wear, restarts or customers that take several servers. Each stands in for
 * the step of centre.h that has its name. A team is a CentreState that has only servers. */
#ifndef ENGINE_OPERATIONS_OPERATIONS_H
#define ENGINE_OPERATIONS_OPERATIONS_H

#include "engine/operation_calls.h"

extern const OperationCalls operation_calls;

/* Once the centres are open, and before any customer is made. */
void operations_open(Engine *engine);
/* Gives the accumulator the servers' times, for the slice that ends now. */
void operations_end_slice(Engine *engine);

void operations_let_go(Engine *engine, Customer *customer, bool was_blocked);
void operations_withdraw(Engine *engine, Customer *customer);
void operations_release(Engine *engine, Customer *holder);
Ticks operations_wait_so_far(const Engine *engine, const Customer *customer);
/* For a centre or a team. */
void operations_dispatch(Engine *engine, CentreState *centre);
/* At EVENT_REVIEW: does what had to wait for all the arrivals of the instant. */
void operations_review(Engine *engine, CentreState *centre);
/* The same ahead of its turn, if it is due, for a customer who is about to give up. */
void operations_review_early(Engine *engine, CentreState *centre);
/* Whether a batch is yet to start in this instant, so that those in line may not have to wait. */
bool operations_is_gathering(const Engine *engine, const CentreState *centre);

/* A server with a customer has failed, or has been repaired. */
void operations_change_server(Engine *engine, const Server *server);

/* Whether somebody waits who will start once a shift or a repair brings a server. */
bool operations_awaits_server(const Engine *engine, const CentreState *centre);
/* Fails if the servers of an operated centre are blocked, waiting for places that only they could
 * open. */
void operations_check_blocking(Engine *engine);
/* The team at whose server the customer is, from 1; 0 for none. */
size_t operations_team_of(const Engine *engine, const Customer *customer);
/* The servers that could start somebody at a centre now, and those that a team has in use. */
int64_t operations_idle_servers(const CentreState *centre);
int64_t operations_servers_in_use(const CentreState *team);
/* A team's centre, by its place in the atende. */
const CentreState *operations_served(const CentreState *team, size_t place);
/* The servers that a customer at the centre has, or needs. */
int64_t operations_width(const Engine *engine, const Customer *customer);
bool operations_is_setting_up(const Engine *engine, const Customer *customer);
/* For the customer whose servico is being evaluated. */
int64_t operations_batch_size(const Engine *engine, const Customer *customer);
/* An event of a team's server is traced at each centre that the team serves. */
void operations_trace_team(Engine *engine, TraceKind kind, const CentreState *team, int64_t server);

#endif
