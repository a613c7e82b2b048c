/* Deciding who starts at an operated centre, and when. The steps take its traits. */
#ifndef ENGINE_OPERATIONS_DISPATCH_STEPS_H
#define ENGINE_OPERATIONS_DISPATCH_STEPS_H

#include "engine/operations/interruption.h"
#include "engine/operations/job_steps.h"
#include "engine/operations/teams.h"
#include "engine/operations/waiting.h"

/* Has the centre reviewed at this time; TICKS_NEVER for not at all. */
void dispatch_review_at(Engine *engine, CentreState *centre, Ticks time);
/* The server may have failed meanwhile, and the customers may have left. */
void dispatch_end_reservation(Engine *engine, CentreState *centre);

/* A batch that is too small starts when its oldest has waited long enough. */
ALWAYS_INLINE void time_batch(Engine *engine, CentreState *centre, bool is_ready) {
    const Operations *operations = centre->operations;
    if (operations->batch_wait == TICKS_NEVER || operations_is_gathering(engine, centre)) return;
    dispatch_review_at(engine, centre,
                       is_ready || !operations->in_queues
                           ? TICKS_NEVER
                           : waiting_since(operations) + operations->batch_wait);
}

ALWAYS_INLINE void check_assembly(Engine *engine, const CentreState *centre) {
    const Operations *operations = centre->operations;
    if (operations->parts_short && operations->in_queues >= centre->capacity &&
        !centre->spec->has_patience && !operations->pushes_out)
        FAIL(engine->sim, centre->spec->line,
             "impasse no instante %.10g: '%s' está cheio de peças que não completam um conjunto; "
             "tire a capacidade, ou limite cada peça antes de ela chegar",
             "deadlock at time %.10g: '%s' is full of parts that make no whole set; remove its "
             "capacidade, or limit each part before it arrives",
             engine_time(engine, engine->now), centre->spec->name);
}

/* After any change at the centre, once all who can start have. */
ALWAYS_INLINE void settle(Engine *engine, CentreState *centre, unsigned traits) {
    bool is_ready = waiting_is_ready(engine, centre, traits);
    if (traits & TRAIT_TEAMS && centre->operations->dropped && is_ready)
        teams_note_ready(engine, centre);
    if (traits & TRAIT_TOGETHER) {
        time_batch(engine, centre, is_ready);
        check_assembly(engine, centre);
    }
    announce(engine, centre, centre->features);
}

ALWAYS_INLINE CentreState *find_staff(CentreState *centre, int64_t width, unsigned traits) {
    if (traits & TRAIT_TEAMS)
        return centre->operations->candidates->free.count ? teams_find_free(centre, width) : NULL;
    return centre->free >= width ? centre : NULL;
}

/* A batch that may yet grow starts at the end of the instant. Until then, nobody at the team's
 * other centres may take its server. */
ALWAYS_INLINE bool start_or_reserve(Engine *engine, CentreState *centre, CentreState *staff,
                                    unsigned traits) {
    if (!waiting_may_grow(engine, centre, traits)) {
        start_job(engine, centre, staff, waiting_take(engine, centre, traits), traits);
        return true;
    }
    dispatch_review_at(engine, centre, engine->now);
    if (!(traits & TRAIT_TEAMS)) return false;
    centre->operations->reserved = staff;
    staff->free--;
    return false;
}

ALWAYS_INLINE void start_all(Engine *engine, CentreState *centre, unsigned traits) {
    const Operations *operations = centre->operations;
    bool reserves = traits & TRAIT_TEAMS && traits & TRAIT_TOGETHER;
    if (reserves && operations->reserved) dispatch_end_reservation(engine, centre);
    while (waiting_is_ready(engine, centre, traits) && !(reserves && operations->reserved)) {
        CentreState *staff = find_staff(centre, waiting_width(engine, centre, traits), traits);
        if (!staff || !start_or_reserve(engine, centre, staff, traits)) break;
        if (traits & TRAIT_TEAMS) announce(engine, staff, staff->features);
    }
    if (features_within(centre, traits) & FEATURE_PREEMPTS) interruption_preempt(engine, centre);
    settle(engine, centre, traits);
}

static inline void dispatch_centre(Engine *engine, CentreState *centre) {
    centre->operations->dispatch(engine, centre);
}

ALWAYS_INLINE void start_next(Engine *engine, CentreState *centre, CentreState *staff,
                              unsigned traits) {
    start_or_reserve(engine, centre, staff, traits);
    /* Those behind a wide customer may fit in other teams. */
    if (traits & TRAIT_WIDTHS && centre->operations->candidates->count > 1)
        dispatch_centre(engine, centre);
    else
        settle(engine, centre, traits);
}

/* After a job has freed its servers. Other teams may have room for one that was interrupted. */
ALWAYS_INLINE void dispatch_after(Engine *engine, CentreState *centre, CentreState *staff,
                                  bool has_finished, unsigned traits) {
    if (traits & TRAIT_TEAMS) teams_dispatch(engine, staff);
    if (traits & TRAIT_TEAMS && has_finished &&
        !(features_within(centre, traits) & FEATURE_PREEMPTS))
        announce(engine, centre, centre->features);
    else
        dispatch_centre(engine, centre);
}

#endif
