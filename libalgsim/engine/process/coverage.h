/* Which observations of a `medida` belong to the window. Those made for a customer, or by a task
 * that stands for one, count if it began in the window, however late they come. The rest go by the
 * clock. */
#ifndef ENGINE_PROCESS_COVERAGE_H
#define ENGINE_PROCESS_COVERAGE_H

#include "engine/state.h"

void coverage_begin_launched(Engine *engine, Process *process);
/* A task of the main program may first sleep until its time of arrival, so it is dated again when
 * it first asks for a server or a semaphore. */
void coverage_arrive(Engine *engine, Process *process);
void coverage_begin_task(Engine *engine, Process *process);
void coverage_begin_stage(Engine *engine, Process *process, Customer *customer);
void coverage_end(Engine *engine, Process *process);

/* Once following has stopped. */
void coverage_finish(Engine *engine);

#endif
