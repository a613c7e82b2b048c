#include "replay/replay.h"

#include "engine/state.h"

#include <search.h>
#include <stdlib.h>

typedef struct Visitor {
    uintptr_t address;
    size_t number;
} Visitor;

typedef struct Observer {
    const View *view;
    void *state;
    const Runner *runner;
    int coarseness; /* of the attempt that the view is seeing */
    void *visitors; /* a tsearch tree */
    size_t visitor_count;
} Observer;

static int compare_visitors(const void *a, const void *b) {
    uintptr_t first = ((const Visitor *)a)->address, second = ((const Visitor *)b)->address;
    return (first > second) - (first < second);
}

/* A customer's own number would not do: its copies and its process's requests share it. */
static size_t number_of(Observer *observer, const Customer *customer) {
    Visitor sought = {(uintptr_t)customer, observer->visitor_count};
    Visitor **found = tsearch(&sought, &observer->visitors, compare_visitors);
    if (!found) memory_exhausted();
    if (*found == &sought) {
        *found = memcpy(memory_resize(NULL, 1, sizeof sought), &sought, sizeof sought);
        observer->visitor_count++;
    }
    return (*found)->number;
}

/* The first call of an attempt may be of any kind: the main program's messages to actors arrive
 * before the first event. */
static const Engine *current_engine(Observer *observer) {
    const Engine *engine = runner_engine(observer->runner);
    if (engine->run->coarseness != observer->coarseness) observer->view->begin(observer->state);
    observer->coarseness = engine->run->coarseness;
    return engine;
}

static void pass_event(void *argument, const Model *model, const TraceEvent *event) {
    (void)model;
    Observer *observer = argument;
    observer->view->event(observer->state, current_engine(observer), event,
                          number_of(observer, event->visitor));
}

static void pass_engine(void *argument, const Engine *engine) {
    Observer *observer = argument;
    /* With no failure set, this just leaves the run. */
    if (!observer->view->between_events(observer->state, current_engine(observer)))
        context_rethrow(engine->sim);
}

static void pass_unserved(void *argument, int64_t customer) {
    Observer *observer = argument;
    observer->view->leaves_unserved(observer->state, current_engine(observer), customer);
}

char *replay_run(const Replay *replay, const View *view, void *state) {
    Observer observer = {.view = view, .state = state, .runner = replay->runner};
    Recipe recipe = replay->recipe;
    recipe.run.events_only = true;
    recipe.run.trace = pass_event;
    recipe.run.between_events = pass_engine;
    if (view->leaves_unserved) recipe.run.leaves_unserved = pass_unserved;
    recipe.run.observer = &observer;
    view->begin(state);

    Sample sample;
    sample_init(&sample, recipe.run.model, 1, recipe.states);
    runner_take(replay->runner, &recipe);
    char *failure = runner_run(replay->runner, &(ReplicationBlock){.count = 1, .sample = &sample});
    sample_free(&sample);
    tdestroy(observer.visitors, free);
    return failure;
}
