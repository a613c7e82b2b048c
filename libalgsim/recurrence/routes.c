#include "recurrence/routes.h"

#include "engine/selector.h"

/* A selector under way. Below ROUTE_EXIT, an option names another selector. */
typedef struct Fork {
    Chooser chooser;
    int32_t *options;
    Route *route; /* the one that draws from it */
} Fork;

static int32_t code_of(const Target *target) {
    if (!target || target->kind == TARGET_EXIT) return ROUTE_EXIT;
    return target->kind == TARGET_CENTRE ? (int32_t)target->index
                                         : ROUTE_EXIT - 1 - (int32_t)target->index;
}

const Target *route_target(const Arrows *arrows) {
    LIST_EACH (arrow, *arrows)
        if (arrow_serves(arrow, 0)) return arrow->target;
    return NULL;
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
        /* Two routes that drew ahead from one selector would take its turns out of order. */
        attempt->spoilt |= fork->route != route;
        return;
    }
    fork->route = route;
    selector_init(&fork->chooser, attempt->level, attempt->arena, attempt->run, target);
    fork->options = arena_raw(attempt->arena, target->options.count, sizeof *fork->options);
    for (size_t i = 0; i < target->options.count; i++) {
        fork->options[i] = code_of(target->options.items[i].target);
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

void route_refill(Route *route) {
    enum { FIRST_FILL = 12 };
    size_t count = route->end ? ROUTE_BUFFER : FIRST_FILL;
    int32_t first = code_of(route->target);
    for (size_t i = 0; i < count; i++) {
        int32_t code = first;
        while (code < ROUTE_EXIT) {
            Fork *fork = &route->forks[ROUTE_EXIT - 1 - code];
            code = fork->options[fork->chooser.pick(&fork->chooser)];
        }
        route->destinations[i] = code;
    }
    route->next = route->destinations;
    route->end = route->destinations + count;
}
