/* Starts that follow no arrival or departure: after a change in the servers, or at a review, which
 * comes last in its instant. */
#include "engine/operations/dispatch_steps.h"
#include "engine/operations/jockeying.h"

void dispatch_review_at(Engine *engine, CentreState *centre, Ticks time) {
    EventSlot *slot = &centre->operations->review;
    if (*slot && events_time(&engine->events, *slot) == time) return;
    events_cancel(&engine->events, slot);
    if (time != TICKS_NEVER) *slot = events_add(&engine->events, time, EVENT_REVIEW, centre);
}

bool operations_is_gathering(const Engine *engine, const CentreState *centre) {
    EventSlot review = centre->operations->review;
    return review && centre->operations->batch_limit &&
           events_time(&engine->events, review) == engine->now;
}

void dispatch_end_reservation(Engine *engine, CentreState *centre) {
    Operations *operations = centre->operations;
    CentreState *staff = operations->reserved;
    bool is_ready = waiting_is_ready(engine, centre, operations->traits);
    if (is_ready && waiting_may_grow(engine, centre, operations->traits)) return;
    operations->reserved = NULL;
    if (++staff->free > 0 && is_ready)
        job_start(engine, centre, staff, waiting_take(engine, centre, centre->operations->traits));
    teams_dispatch(engine, staff);
}

void operations_dispatch(Engine *engine, CentreState *centre) {
    if (centre->features & FEATURE_TEAM) {
        if (centre->operations->tells_centres) teams_tell_centres(centre);
        teams_dispatch(engine, centre);
    } else {
        dispatch_centre(engine, centre);
    }
}

void operations_review(Engine *engine, CentreState *centre) {
    centre->operations->review = 0;
    engine->is_reviewing = true;
    if (centre->features & FEATURE_BLOCKS) routing_admit_entrants(engine, centre);
    if (centre->operations->jockeying)
        jockeying_balance(engine, centre);
    else
        operations_dispatch(engine, centre);
    engine->is_reviewing = false;
}

void operations_review_early(Engine *engine, CentreState *centre) {
    if (!centre->operations->batch_limit) return;
    engine->is_reviewing = true;
    dispatch_centre(engine, centre);
    engine->is_reviewing = false;
}
