/* What --shard records of the command line, and how --merge takes it back. */
#ifndef PROGRAM_SHARDING_H
#define PROGRAM_SHARDING_H

#include "program/plan.h"

void sharding_write_head(FILE *stream, const AlgSim *sim, const Options *options, const Plan *plan);
/* Replaces the plan with that of the shards, and completes the options. What the command line says
 * of the scenarios, if anything, must be what the shards say. */
void sharding_adopt(AlgSim *sim, const Shards *shards, Options *options, Plan *plan);

#endif
