/* The event engine: it runs any model, on a future-event list. */
#ifndef ENGINE_ENGINE_H
#define ENGINE_ENGINE_H

#include "replication/run.h"

/* Working memory, kept from one replication to the next on a thread. */
typedef struct Engine Engine;
Engine *engine_new(void);
void engine_free(Engine *engine);
const Model *engine_model(const Engine *engine); /* of the replication that it is running */

/* Adds one replication to the sample. The caller has restarted sim->draws and copied the variables.
 * False means that the attempt was abandoned and `run` amended: the sample is invalid, so clear it
 * and run its replications again. */
bool engine_run(AlgSim *sim, Engine *engine, Run *run, Sample *sample);

/* For a caller that moves the clock itself, in a model without processes. */
void engine_reset(AlgSim *sim, Engine *engine, Run *run, Sample *sample);
void engine_handle_first(Engine *engine);

/* For a copy of the main program, which has just copied its variables. */
void engine_copy_launches(AlgSim *sim, const AlgSim *from);
/* The name of the first process that the main program activated, which must have. */
const char *engine_first_launch(const AlgSim *sim);
/* Forgets what the main program activated, once a simulation has used it. */
void engine_drop_launches(AlgSim *sim);

#endif
