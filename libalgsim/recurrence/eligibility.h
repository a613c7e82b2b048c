/* Which models the recurrence covers, as far as that can be told without laying them out. */
#ifndef RECURRENCE_ELIGIBILITY_H
#define RECURRENCE_ELIGIBILITY_H

#include "replication/run.h"

/* Whether each source and centre, taken alone, is of a kind that the recurrence has. */
bool eligibility_has_parts(const Run *run, const Sample *sample);
/* Each also needs those. A pipeline may still turn out to have a loop. */
bool eligibility_may_be_pipeline(const Model *model);
bool eligibility_is_network(const Model *model);

/* Whether none of the recurrence's own methods can do the centre. */
bool eligibility_needs_events(const Model *model, const Centre *centre);
/* Whether it has failures that failures.h can do. */
bool eligibility_fails_alone(const Model *model, const Centre *centre);
/* Failures and repairs in a unit of time; NAN where that is unknown. */
double eligibility_failure_rate(const Centre *centre);
/* Whether the centre serves in order of arrival, as PRIORIDADE does among equals. */
bool eligibility_is_fifo(const Model *model, const Centre *centre);
/* Whether a customer may well leave a centre, served or giving up, in the instant that it came. */
bool eligibility_has_instant_stays(const Model *model);
double eligibility_priority(const Model *model, size_t class_id);
/* Whether one population visits one FIFO centre, which may then have any features. */
bool eligibility_circulates_at_one_centre(const Model *model);
/* Whether one open source feeds FIFO centres that have only a fixed number of servers. */
bool eligibility_is_plain_network(const Model *model);

enum { MOST_NETWORK_LEVELS = 13 };

#endif
