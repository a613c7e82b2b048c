#include "recurrence/routes.h"

#include "engine/selector.h"

/* A selector under way. Below ROUTE_EXIT, an option names another selector. */
typedef struct Fork {
    AlgSimSelector kind;
    Chooser chooser;
    int32_t *options;
    Indices inner; /* the selectors among its options */
    Route *route;  /* the one that draws from it */
} Fork;

static int32_t code_of_selector(size_t index) { return ROUTE_EXIT - 1 - (int32_t)index; }

static int32_t code_of(const Target *target) {
    if (!target || target->kind == TARGET_EXIT) return ROUTE_EXIT;
    return target->kind == TARGET_CENTRE ? (int32_t)target->index : code_of_selector(target->index);
}

const Target *route_target(const Arrows *arrows) {
    const Arrow *first = arrows_next(arrows, NULL, 0);
    return first ? first->target : NULL;
}

static bool is_loss(const Target *target) { return target && target->kind == TARGET_LOSS; }

static const Target *target_out_of(const Model *model, size_t place) {
    return route_target(place < model->centres.count
                            ? &model->centres.items[place].arrows[ALGSIM_OUTLET_SERVED]
                            : &model->sources.items->arrows);
}

bool routes_are_blind(const Model *model) {
    LIST_EACH (selector, model->selectors) {
        if ((*selector)->selector == ALGSIM_SELECTOR_SHORTEST ||
            (*selector)->selector == ALGSIM_SELECTOR_ALL)
            return false;
        LIST_EACH (option, (*selector)->options)
            if (is_loss(option->target)) return false;
    }
    for (size_t place = 0; place <= model->centres.count; place++)
        if (is_loss(target_out_of(model, place))) return false;
    return true;
}

static void open_forks(Attempt *attempt, Route *route, const Target *target) {
    if (!target || target->kind != TARGET_SELECTOR) return;
    Fork *fork = &route->forks[target->index];
    if (fork->route) {
        /* Two places that drew ahead from one selector would take its turns out of order. */
        attempt->spoilt = true;
        return;
    }
    fork->route = route;
    fork->kind = target->selector;
    selector_init(&fork->chooser, attempt->level, attempt->arena, attempt->run, target);
    fork->options = arena_raw(attempt->arena, target->options.count, sizeof *fork->options);
    for (size_t i = 0; i < target->options.count; i++) {
        fork->options[i] = code_of(target->options.items[i].target);
        if (fork->options[i] >= ROUTE_EXIT) continue;
        ARENA_PUSH(attempt->arena, fork->inner, target->options.items[i].target->index);
        open_forks(attempt, route, target->options.items[i].target);
    }
}

Route **routes_open(Attempt *attempt) {
    const Model *model = attempt->run->model;
    Fork *forks = NEW_ARRAY(attempt->arena, Fork, model->selectors.count);
    Route **routes = arena_raw(attempt->arena, model->centres.count + 1, sizeof *routes);
    for (size_t place = 0; place <= model->centres.count; place++) {
        const Target *target = target_out_of(model, place);
        Route *route = code_of(target) < ROUTE_EXIT ? forks[target->index].route : NULL;
        if (!route || route->target != target) {
            route = arena_raw(attempt->arena, 1, sizeof *route);
            route->next = route->end = NULL;
            route->target = target;
            route->forks = forks;
            open_forks(attempt, route, target);
        }
        routes[place] = route;
    }
    return routes;
}

/* What chooser->pick would give, without a call for each in the two common cases. */
static void pick_options(Fork *fork, int32_t *codes, size_t count) {
    Chooser *chooser = &fork->chooser;
    const int32_t *options = fork->options;
    AlgSimWord uniforms[ROUTE_BUFFER];
    if (fork->kind == ALGSIM_SELECTOR_RANDOM) {
        double size = (double)chooser->count;
        stream_read(&chooser->uniform, uniforms, count);
        for (size_t i = 0; i < count; i++) codes[i] = options[(int64_t)(uniforms[i].real * size)];
    } else if (fork->kind == ALGSIM_SELECTOR_CHOICE && chooser->count == 2) {
        double threshold = chooser->thresholds[0];
        stream_read(&chooser->uniform, uniforms, count);
        for (size_t i = 0; i < count; i++) codes[i] = options[uniforms[i].real >= threshold];
    } else {
        for (size_t i = 0; i < count; i++) codes[i] = options[chooser->pick(chooser)];
    }
}

/* Picks for everybody, then lets each inner selector pick for those sent to it: asking one customer
 * at a time would branch at random. */
static void pick_many(Fork *forks, size_t index, int32_t *codes, size_t count) {
    Fork *fork = &forks[index];
    pick_options(fork, codes, count);
    LIST_EACH (inner, fork->inner) {
        int32_t picked[ROUTE_BUFFER];
        uint32_t places[ROUTE_BUFFER], sent = 0;
        for (uint32_t i = 0; i < count; i++) {
            places[sent] = i;
            sent += codes[i] == code_of_selector(*inner);
        }
        pick_many(forks, *inner, picked, sent);
        for (size_t i = 0; i < sent; i++) codes[places[i]] = picked[i];
    }
}

void route_refill(Route *route) {
    enum { FIRST_FILL = 16 };
    size_t count = route->end ? ROUTE_BUFFER : FIRST_FILL;
    int32_t code = code_of(route->target);
    if (code < ROUTE_EXIT)
        pick_many(route->forks, route->target->index, route->destinations, count);
    else
        for (size_t i = 0; i < count; i++) route->destinations[i] = code;
    route->next = route->destinations;
    route->end = route->destinations + count;
}
