#include "engine/process/states.h"

#include "engine/centre.h"
#include "engine/process/await.h"
#include "engine/process/messages.h"
#include "engine/queries.h"

/* Those who finished in this instant count as gone, and their servers as taken by the next in line.
 */
int64_t centre_state(const CentreState *centre, AlgSimState state) {
    int64_t present = centre_seen_present(centre), busy = centre_serving(centre) - centre->leaving;
    int64_t room = centre->sharing ? centre->allowed - centre->repair.level - busy
                                   : centre->free + centre->leaving;
    if (centre->sharing ? room < 0 : room > 0 && centre->leaving)
        busy = busy + room < present ? busy + room : present;
    return state == ALGSIM_STATE_PRESENT ? present
           : state == ALGSIM_STATE_BUSY  ? busy
                                         : present - busy;
}

/* Each state of a centre is watched at an address of its own: so many bytes into the centre. */
static double read_centre_state(const void *address) {
    size_t state = (uintptr_t)address % _Alignof(CentreState);
    return (double)centre_state((const void *)((const char *)address - state), (AlgSimState)state);
}

void states_note_change(Engine *engine, const CentreState *centre) {
    for (size_t state = 0; state <= ALGSIM_STATE_PRESENT; state++)
        await_note_change(engine, (const char *)centre + state);
}

int64_t algsim_state(AlgSim *sim, AlgSimName name, int64_t member, AlgSimState state, int line) {
    Engine *engine = running_engine(sim, line);
    size_t index = running_member(engine, name, member, line);
    DeclarationKind kind = engine->model->declarations.items[name].kind;
    if (kind != DECLARED_CENTRE) return messages_state(engine, kind, index);
    CentreState *centre = &engine->centres[index];
    if (UNLIKELY(engine->processes) &&
        await_note_read(engine, (char *)centre + state, read_centre_state))
        centre_add_feature(centre, FEATURE_AWAITED);
    return centre_state(centre, state);
}
