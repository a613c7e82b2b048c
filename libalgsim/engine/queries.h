/* The first steps of every public call that needs a running replication. */
#ifndef ENGINE_QUERIES_H
#define ENGINE_QUERIES_H

#include "engine/state.h"

_Noreturn void queries_fail_outside_run(AlgSim *sim, int line);
_Noreturn void queries_fail_member(Engine *engine, AlgSimName name, int64_t member, int line);

int64_t centre_state(const CentreState *centre, AlgSimState state);

static inline Engine *running_engine(AlgSim *sim, int line) {
    if (UNLIKELY(!sim->engine)) queries_fail_outside_run(sim, line);
    return sim->engine;
}

static inline size_t running_member(Engine *engine, AlgSimName name, int64_t member, int line) {
    const MemberRange *span = &engine->spans[name];
    uint64_t offset = (uint64_t)member - span->base;
    if (UNLIKELY(offset >= span->count)) queries_fail_member(engine, name, member, line);
    return span->first + offset;
}

#endif
