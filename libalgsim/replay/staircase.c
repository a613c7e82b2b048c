#include "replay/staircase.h"

#include "engine/state.h"

#include <stdlib.h>

enum { MOST_STEPS = 2000, MOST_EVENTS = 100000 };

typedef struct Staircase {
    const Replay *replay;
    QueueSteps steps;
    size_t steps_in_window, events;
    bool is_too_long;
    Indices changed;  /* centres, in the event under way */
    int64_t *lengths; /* by centre, as of the latest step */
} Staircase;

static void begin(void *state) {
    Staircase *staircase = state;
    staircase->steps.count = staircase->changed.count = 0;
    staircase->steps_in_window = staircase->events = 0;
    free(staircase->lengths);
    staircase->lengths =
        memory_zeroed(staircase->replay->recipe.run.model->centres.count, sizeof(int64_t));
}

static void note_event(void *state, const Engine *engine, const TraceEvent *event, size_t visitor) {
    (void)engine, (void)visitor;
    LIST_PUSH(((Staircase *)state)->changed, event->centre);
}

static bool add_steps(void *state, const Engine *engine) {
    Staircase *staircase = state;
    double now = engine_time(engine, engine->now);
    if (engine->phase == PHASE_FOLLOWING && now > engine->sample->last_clock) return false;
    LIST_EACH (index, staircase->changed) {
        const CentreState *centre = &engine->centres[*index];
        /* Under PS, the queue is those present beyond one for each working server. */
        int64_t beyond_servers = centre->free < 0 ? -centre->free : 0;
        int64_t length = centre->sharing ? beyond_servers : centre->present - centre->serving;
        if (length == staircase->lengths[*index]) continue;
        staircase->lengths[*index] = length;
        LIST_PUSH(staircase->steps, (QueueStep){now, *index, length});
        staircase->steps_in_window += now >= staircase->replay->recipe.run.warmup;
    }
    staircase->changed.count = 0;
    staircase->is_too_long =
        staircase->steps_in_window > MOST_STEPS || ++staircase->events > MOST_EVENTS;
    return !staircase->is_too_long;
}

QueueSteps staircase_make(const Replay *replay) {
    Staircase staircase = {.replay = replay};
    free(replay_run(replay, &(View){begin, note_event, add_steps, NULL}, &staircase));
    free(staircase.changed.items);
    free(staircase.lengths);
    if (!staircase.is_too_long) return staircase.steps;
    free(staircase.steps.items);
    return (QueueSteps){0};
}
