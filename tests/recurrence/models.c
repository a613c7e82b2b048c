#include "models.h"

#include <math.h>
#include <stdlib.h>

/* What `describe`, which takes no argument of ours, is to build. */
static struct {
    Layout layout;
    bool on_grid; /* every time is a multiple of 0.1, so that ties are everywhere */
    bool source_ends;
    double customers; /* roughly */
} wanted;

static bool chance(double probability) { return drand48() < probability; }
static int below(int count) { return (int)(lrand48() % count); }

static const AlgSimValue *number(AlgSim *sim, double value) { return algsim_number(sim, value, 1); }

#define DISTRIBUTION(id, ...)                                                                      \
    algsim_distribution(sim, ALGSIM_DISTRIBUTION_##id, (double[]){__VA_ARGS__},                    \
                        sizeof((double[]){__VA_ARGS__}) / sizeof(double), 1)

static const AlgSimValue *duration(AlgSim *sim, double mean) {
    double tenths = fmax(1, round(10 * mean));
    switch (wanted.on_grid ? below(4) : 3 + below(8)) {
    case 0: return DISTRIBUTION(DISCRETE, 0, tenths / 10, tenths / 5, 0.25, 0.5, 0.25);
    case 1: return DISTRIBUTION(DISCRETE, 0.1, (2 * tenths - 1) / 10, 0.5, 0.5);
    case 2: return DISTRIBUTION(SEQUENCE, 0.1, tenths / 10, (2 * tenths - 1) / 10);
    case 3: return number(sim, tenths / 10);
    case 4: return DISTRIBUTION(UNIFORM, 0, 2 * mean);
    case 5: return DISTRIBUTION(LOGNORMAL, mean, 2 * mean);
    case 6: return DISTRIBUTION(PARETO, 1.5, mean / 3);
    default: return DISTRIBUTION(EXPONENTIAL, mean);
    }
}

static void set(AlgSim *sim, AlgSimName owner, AlgSimProperty property, double value) {
    algsim_set(sim, owner, ALGSIM_WHOLE, property, number(sim, value));
}

static AlgSimName add_source(AlgSim *sim) {
    AlgSimName source = algsim_source(sim, "f", 1);
    if (chance(0.02)) /* may outrun the clock */
        algsim_set(sim, source, ALGSIM_WHOLE, ALGSIM_PROPERTY_INTERVAL,
                   DISTRIBUTION(DISCRETE, 1, 1e9, 1 - 1e-3, 1e-3));
    else if (!wanted.on_grid && chance(0.3))
        set(sim, source, ALGSIM_PROPERTY_RATE, 1);
    else
        algsim_set(sim, source, ALGSIM_WHOLE, ALGSIM_PROPERTY_INTERVAL, duration(sim, 1));
    if (chance(0.2)) set(sim, source, ALGSIM_PROPERTY_START, below(3));
    bool limited = wanted.source_ends && chance(0.6);
    if (limited) set(sim, source, ALGSIM_PROPERTY_LIMIT, ceil(wanted.customers * 1.5 * drand48()));
    if (wanted.source_ends && (!limited || chance(0.3)))
        set(sim, source, ALGSIM_PROPERTY_END, 3 + round(wanted.customers * 1.5 * drand48()));
    return source;
}

static void describe_centre(AlgSim *sim, AlgSimName centres, int64_t member, AlgSimName source,
                            double visits) {
    static const double choices[] = {1, 1, 1, 2, 3, 4, 5, 8, 9, 64, 300, INFINITY};
    double servers = choices[below(wanted.layout == LAYOUT_FEEDBACK ? 10 : 12)];
    double load = chance(0.1) ? 1.3 : 0.2 + 0.8 * drand48();
    if (chance(0.02)) load = 30; /* outlasts the following */
    const AlgSimValue *service = duration(sim, load * fmin(servers, 400) / visits);
    if (chance(0.02)) service = DISTRIBUTION(PARETO, 0.4, 0.1); /* may outrun the clock */
    algsim_set(sim, centres, member, ALGSIM_PROPERTY_SERVERS, number(sim, servers));
    if (chance(0.2))
        algsim_set_for(sim, centres, member, ALGSIM_PROPERTY_SERVICE, source, service);
    else
        algsim_set(sim, centres, member, ALGSIM_PROPERTY_SERVICE, service);
    if (chance(0.4))
        algsim_set(sim, centres, member, ALGSIM_PROPERTY_WAIT_TARGET, number(sim, below(4) / 2.0));
}

static AlgSimTarget *any_of(AlgSim *sim, AlgSimName centres, int count) {
    if (chance(0.3)) return algsim_to(sim, centres, 1 + below(count), 1);
    AlgSimTarget *selector = algsim_to_selector(
        sim, chance(0.7) ? ALGSIM_SELECTOR_RANDOM : ALGSIM_SELECTOR_ROUND_ROBIN, 1);
    algsim_add_option(sim, selector, algsim_to(sim, centres, ALGSIM_WHOLE, 1), 0);
    return selector;
}

static void route(AlgSim *sim, AlgSimName from, int64_t member, AlgSimTarget *to) {
    algsim_route(sim, 1);
    algsim_route_from(sim, from, member, ALGSIM_OUTLET_SERVED);
    algsim_route_to(sim, to);
}

static void route_with_feedback(AlgSim *sim, AlgSimName source, AlgSimName centres, int count) {
    route(sim, source, ALGSIM_WHOLE, any_of(sim, centres, count));
    bool shared = chance(0.5);
    for (int member = 1; member <= (shared ? 1 : count); member++) {
        AlgSimTarget *choice = algsim_to_selector(sim, ALGSIM_SELECTOR_CHOICE, 1);
        algsim_add_option(sim, choice, any_of(sim, centres, count), 0.6);
        algsim_add_option(sim, choice, algsim_to_exit(sim, false, 1), 0.4);
        route(sim, centres, shared ? ALGSIM_WHOLE : member, choice);
    }
}

static void describe(AlgSim *sim) {
    int count = wanted.layout == LAYOUT_SINGLE ? 1 : 2 + below(4);
    if (wanted.layout == LAYOUT_FEEDBACK)
        count = 1 + below(chance(0.02) ? 1500 : chance(0.2) ? 50 : 10);
    AlgSimName source = add_source(sim), centres = algsim_centre_array(sim, "c", count, 1);
    for (int member = 1; member <= count; member++)
        describe_centre(sim, centres, member, source,
                        wanted.layout == LAYOUT_FEEDBACK ? fmax(2.5 / count, 1) : 1);
    if (wanted.layout == LAYOUT_FEEDBACK) {
        route_with_feedback(sim, source, centres, count);
        return;
    }
    /* Against the order of declaration, and sometimes leaving a centre unreached. */
    route(sim, source, ALGSIM_WHOLE, algsim_to(sim, centres, count, 1));
    for (int member = count, last = chance(0.1) ? 2 : 1; member > last; member--)
        route(sim, centres, member, algsim_to(sim, centres, member - 1, 1));
}

void trial_make(Trial *trial, Layout layout, long seed) {
    static const AlgSimProgram program = {.name = "trial", .describe = describe};
    static const size_t batch_limits[] = {1, 2, 7, 32, 256};
    srand48(seed * LAYOUT_COUNT + layout);
    wanted.layout = layout;
    wanted.on_grid = chance(0.35);
    wanted.source_ends = chance(0.3);
    wanted.customers = round(3 * pow(3000, drand48()));
    *trial = (Trial){.sim.program = &program, .batch_limit = batch_limits[below(5)]};
    model_describe(&trial->sim, &trial->model);

    double warmup = chance(0.4) ? round(wanted.customers * drand48() / 4) : 0;
    int ending = below(wanted.source_ends ? 6 : 4);
    trial->run = (Run){.model = &trial->model,
                       .key = stream_key(1, (uint64_t)seed),
                       .warmup = warmup,
                       .horizon = ending <= 2 ? warmup + wanted.customers : INFINITY,
                       .customers = ending == 2 || ending == 3 ? wanted.customers : INFINITY,
                       .max_present = ALGSIM_DEFAULT_MAX_PRESENT};
}
