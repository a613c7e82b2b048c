#include "engine/process/states.h"

#include "engine/centre.h"
#include "engine/operations/operations.h"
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

/* A team's servers in use, or else the customers at all its centres. */
static int64_t team_state(const CentreState *team, AlgSimState state) {
    if (state == ALGSIM_STATE_BUSY) return operations_servers_in_use(team);
    int64_t sum = 0;
    for (size_t i = 0; i < team->spec->served.count; i++)
        sum += centre_state(operations_served(team, i), state);
    return sum;
}

/* Each state of a centre or a team is watched at an address of its own: so many bytes into it. */
static double read_state(const void *address) {
    AlgSimState state = (AlgSimState)((uintptr_t)address % _Alignof(CentreState));
    const CentreState *owner = (const void *)((const char *)address - state);
    return (double)(owner->features & FEATURE_TEAM ? team_state : centre_state)(owner, state);
}

static void note_states(Engine *engine, const CentreState *owner) {
    for (size_t state = 0; state <= ALGSIM_STATE_PRESENT; state++)
        await_note_change(engine, (const char *)owner + state);
}

void states_note_change(Engine *engine, const CentreState *centre) {
    note_states(engine, centre);
    LIST_EACH (team, centre->spec->teams)
        if (engine->teams[*team].features & FEATURE_AWAITED)
            note_states(engine, &engine->teams[*team]);
}

/* Every change in a team is announced at one of its centres. */
static int64_t read_team(Engine *engine, CentreState *team, AlgSimState state) {
    if (await_note_read(engine, (char *)team + state, read_state) &&
        !(team->features & FEATURE_AWAITED)) {
        team->features |= FEATURE_AWAITED;
        LIST_EACH (served, team->spec->served)
            centre_add_feature(&engine->centres[*served], FEATURE_AWAITED);
    }
    return team_state(team, state);
}

int64_t algsim_state(AlgSim *sim, AlgSimName name, int64_t member, AlgSimState state, int line) {
    Engine *engine = running_engine(sim, line);
    size_t index = running_member(engine, name, member, line);
    DeclarationKind kind = engine->model->declarations.items[name].kind;
    if (UNLIKELY(kind == DECLARED_TEAM)) return read_team(engine, &engine->teams[index], state);
    if (kind != DECLARED_CENTRE) return messages_state(engine, kind, index);
    CentreState *centre = &engine->centres[index];
    if (UNLIKELY(engine->processes) && await_note_read(engine, (char *)centre + state, read_state))
        centre_add_feature(centre, FEATURE_AWAITED);
    return centre_state(centre, state);
}
