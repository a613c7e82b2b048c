#include "models.h"

#include <math.h>
#include <stdlib.h>

/* What `describe`, which takes no argument of ours, is to build. */
static struct {
    Layout layout;
    bool on_grid;   /* every time is a multiple of 0.1, so that ties are everywhere */
    bool has_zeros; /* among them */
    bool source_ends, is_closed;
    double customers; /* roughly */
} wanted;

static bool chance(double probability) { return drand48() < probability; }
static int below(int count) { return (int)(lrand48() % count); }

static const AlgSimValue *number(AlgSim *sim, double value) { return algsim_number(sim, value, 1); }

#define DISTRIBUTION(id, ...)                                                                      \
    algsim_distribution(sim, ALGSIM_DISTRIBUTION_##id, (double[]){__VA_ARGS__},                    \
                        sizeof((double[]){__VA_ARGS__}) / sizeof(double), 1)

static bool is_rich(void) { return wanted.layout >= LAYOUT_FIRST_RICH; }

static const AlgSimValue *expression(AlgSim *sim, double mean) {
    return algsim_operation(sim, chance(0.5) ? ALGSIM_OPERATOR_ADD : ALGSIM_OPERATOR_MAXIMUM,
                            number(sim, mean / 4), DISTRIBUTION(EXPONENTIAL, 0.75 * mean), NULL, 1);
}

static const AlgSimValue *duration(AlgSim *sim, double mean) {
    if (is_rich() && !wanted.on_grid && chance(0.15)) return expression(sim, mean);
    double tenths = fmax(1, round(10 * mean));
    switch (wanted.on_grid ? (wanted.has_zeros ? below(4) : 1 + below(3)) : 3 + below(8)) {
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

static const AlgSimValue *schedule(AlgSim *sim, double level, bool is_whole) {
    double lengths[3], levels[3];
    for (size_t i = 0; i < 3; i++) {
        lengths[i] = 1 + below(20);
        levels[i] = i == 1 && chance(0.2) ? 0
                    : is_whole            ? ceil(level * (0.4 + 1.2 * drand48()))
                                          : 2 * level * drand48();
    }
    if (chance(0.1)) lengths[2] = INFINITY;
    return algsim_schedule(sim, lengths, 3, levels, 3, 1);
}

/* It sends a customer in each `gap`, roughly. */
static AlgSimName add_source(AlgSim *sim, const char *name, double gap) {
    AlgSimName source = algsim_source(sim, name, 1);
    if (is_rich() && chance(0.15)) {
        algsim_set(sim, source, ALGSIM_WHOLE, ALGSIM_PROPERTY_BATCH,
                   chance(0.5) ? number(sim, 2) : DISTRIBUTION(POISSON, 2));
        gap *= 2;
    }
    if (is_rich() && chance(0.7)) set(sim, source, ALGSIM_PROPERTY_PRIORITY, below(3));
    if (is_rich() && chance(0.15))
        algsim_set(sim, source, ALGSIM_WHOLE, ALGSIM_PROPERTY_RATE, schedule(sim, 1 / gap, false));
    else if (chance(0.02)) /* may outrun the clock */
        algsim_set(sim, source, ALGSIM_WHOLE, ALGSIM_PROPERTY_INTERVAL,
                   DISTRIBUTION(DISCRETE, 1, 1e9, 1 - 1e-3, 1e-3));
    else if (!wanted.on_grid && chance(0.3))
        set(sim, source, ALGSIM_PROPERTY_RATE, 1 / gap);
    else
        algsim_set(sim, source, ALGSIM_WHOLE, ALGSIM_PROPERTY_INTERVAL, duration(sim, gap));
    if (chance(0.2)) set(sim, source, ALGSIM_PROPERTY_START, below(3));
    bool limited = wanted.source_ends && chance(0.6);
    if (limited) set(sim, source, ALGSIM_PROPERTY_LIMIT, ceil(wanted.customers * 1.5 * drand48()));
    if (wanted.source_ends && (!limited || chance(0.3)))
        set(sim, source, ALGSIM_PROPERTY_END, 3 + round(wanted.customers * 1.5 * drand48()));
    return source;
}

static void describe_centre(AlgSim *sim, AlgSimName centres, int64_t member, AlgSimName source,
                            double visits) {
    static const double choices[] = {1, 1, 1, 2, 3, 4, 5, 8, 9, 16, 17, 32, 64, 300, INFINITY};
    double servers = choices[below(wanted.layout == LAYOUT_FEEDBACK ? 13 : 15)];
    if (wanted.layout == LAYOUT_STATES) servers = 1;
    if (wanted.layout == LAYOUT_STATES && chance(0.3))
        algsim_set(sim, centres, member, ALGSIM_PROPERTY_CAPACITY, number(sim, 1 + below(5)));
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

enum { MOST_CLASSES = 4, MOST_CENTRES = 6 };
typedef struct Network {
    AlgSimName sources[MOST_CLASSES], centres;
    int class_count, centre_count;
    bool compares;               /* its loops may have menor_fila */
    AlgSimDiscipline of_members; /* of a menor_fila */
    bool loses[1 + MOST_CENTRES], has_patience[1 + MOST_CENTRES]; /* by member */
} Network;

static void add_sources(AlgSim *sim, Network *network) {
    static const char *const names[MOST_CLASSES] = {"f", "g", "h", "i"};
    network->class_count =
        wanted.is_closed && wanted.layout != LAYOUT_LOOPS ? 1 : 1 + below(MOST_CLASSES);
    for (int i = 0; i < network->class_count; i++) {
        if (!wanted.is_closed || (i > 0 && chance(0.6))) {
            network->sources[i] = add_source(sim, names[i], network->class_count);
            continue;
        }
        double size = 1 + below(20);
        network->sources[i] = algsim_population(sim, names[i], 1);
        set(sim, network->sources[i], ALGSIM_PROPERTY_SIZE, size);
        if (chance(0.8))
            algsim_set(sim, network->sources[i], ALGSIM_WHOLE, ALGSIM_PROPERTY_PAUSE,
                       duration(sim, size * network->class_count));
    }
}

static void set_by_class(AlgSim *sim, const Network *network, int member, AlgSimProperty property,
                         double mean) {
    if (property == ALGSIM_PROPERTY_SERVICE || chance(0.7))
        algsim_set(sim, network->centres, member, property, duration(sim, mean));
    for (int i = 0; i < network->class_count; i++)
        if (chance(i ? 0.3 : 0.6))
            algsim_set_for(sim, network->centres, member, property, network->sources[i],
                           duration(sim, mean));
}

static void describe_rich_centre(AlgSim *sim, Network *network, int member) {
    static const double choices[] = {1, 1, 1, 2, 3, 5, 9, 70, INFINITY};
    AlgSimName centres = network->centres;
    bool in_line = wanted.layout == LAYOUT_LINE || wanted.layout == LAYOUT_CLOSED;
    bool is_simple = in_line && (member < network->centre_count || wanted.layout == LAYOUT_CLOSED);
    double servers = is_simple ? 1 : choices[below(9)], most = servers;
    AlgSimDiscipline discipline =
        wanted.layout == LAYOUT_SHORTEST && member < network->centre_count ? network->of_members
        : in_line || chance(0.5)                                           ? ALGSIM_DISCIPLINE_FIFO
        : wanted.layout != LAYOUT_LOOPS && chance(0.6) ? ALGSIM_DISCIPLINE_PRIORITY
                                                       : ALGSIM_DISCIPLINE_PS;
    bool is_other = wanted.layout == LAYOUT_MIXED && servers < INFINITY && chance(0.3);
    if (is_other) discipline = (AlgSimDiscipline)below(ALGSIM_DISCIPLINE_COUNT);
    if (discipline == ALGSIM_DISCIPLINE_ROUND_ROBIN)
        algsim_set(sim, centres, member, ALGSIM_PROPERTY_QUANTUM, number(sim, 0.3));
    if (discipline != ALGSIM_DISCIPLINE_PS && chance(is_other ? 0.4 : servers == 1 ? 0.15 : 0)) {
        algsim_set(sim, centres, member, ALGSIM_PROPERTY_UPTIME, duration(sim, 20));
        algsim_set(sim, centres, member, ALGSIM_PROPERTY_REPAIR, duration(sim, 2));
    }
    bool shares = discipline == ALGSIM_DISCIPLINE_PS;
    algsim_set(sim, centres, member, ALGSIM_PROPERTY_DISCIPLINE, number(sim, discipline));
    if (!is_simple && (!shares || is_other) && servers < INFINITY && chance(0.25)) {
        algsim_set(sim, centres, member, ALGSIM_PROPERTY_SERVERS, schedule(sim, servers, true));
        most = ceil(1.6 * servers);
    } else {
        algsim_set(sim, centres, member, ALGSIM_PROPERTY_SERVERS, number(sim, servers));
    }
    double mean = (chance(0.1) ? 1.3 : 0.2 + 0.8 * drand48()) * fmin(servers, 20);
    set_by_class(sim, network, member, ALGSIM_PROPERTY_SERVICE, mean);
    network->has_patience[member] = !is_simple && !shares && servers < INFINITY && chance(0.35);
    if (network->has_patience[member])
        set_by_class(sim, network, member, ALGSIM_PROPERTY_PATIENCE, 3);
    if (!shares && chance(0.4))
        algsim_set(sim, centres, member, ALGSIM_PROPERTY_WAIT_TARGET, number(sim, below(4) / 2.0));
    bool blocks = in_line && member > 1;
    network->loses[member] = servers < INFINITY && chance(blocks                           ? 0.85
                                                          : wanted.layout == LAYOUT_CLOSED ? 0
                                                                                           : 0.35);
    if (!network->loses[member]) return;
    algsim_set(sim, centres, member, ALGSIM_PROPERTY_CAPACITY,
               number(sim, most + (chance(0.05) ? 2000 : below(5))));
    if (blocks) algsim_set(sim, centres, member, ALGSIM_PROPERTY_WHEN_FULL, number(sim, 1));
}

/* To a centre after `member`, or out. */
static AlgSimTarget *onward(AlgSim *sim, const Network *network, int member, int depth) {
    int later = network->centre_count - member;
    if (depth == 2 || chance(0.6))
        return later && chance(0.85)
                   ? algsim_to(sim, network->centres, member + 1 + below(later), 1)
                   : algsim_to_exit(sim, chance(0.3), 1);
    AlgSimTarget *choice = algsim_to_selector(sim, ALGSIM_SELECTOR_CHOICE, 1);
    algsim_add_option(sim, choice, onward(sim, network, member, depth + 1), 0.6);
    algsim_add_option(sim, choice, onward(sim, network, member, depth + 1), 0.4);
    return choice;
}

static AlgSimTarget *anywhere(AlgSim *sim, const Network *network, double chance_out) {
    AlgSimTarget *target = algsim_to_selector(
        sim, network->compares && chance(0.5) ? ALGSIM_SELECTOR_SHORTEST : ALGSIM_SELECTOR_RANDOM,
        1);
    algsim_add_option(sim, target, algsim_to(sim, network->centres, ALGSIM_WHOLE, 1), 0);
    if (chance_out == 0) return target;
    AlgSimTarget *choice = algsim_to_selector(sim, ALGSIM_SELECTOR_CHOICE, 1);
    algsim_add_option(sim, choice, target, 1 - chance_out);
    algsim_add_option(sim, choice, algsim_to_exit(sim, false, 1), chance_out);
    return choice;
}

static void route_outlet(AlgSim *sim, const Network *network, int member, AlgSimOutlet outlet) {
    bool loops = wanted.layout == LAYOUT_LOOPS;
    algsim_route(sim, 1);
    algsim_route_from(sim, network->centres, member, outlet);
    if (member > 1 && chance(0.2))
        algsim_route_from(sim, network->centres, member - 1, ALGSIM_OUTLET_SERVED);
    if (chance(0.3)) algsim_route_for(sim, network->sources[below(network->class_count)]);
    algsim_route_to(sim, loops && chance(0.5) ? anywhere(sim, network, 0.7)
                                              : onward(sim, network, member, 0));
}

static void describe_rich(AlgSim *sim) {
    Network network = {.centre_count =
                           wanted.layout == LAYOUT_RICH_SINGLE ? 1 : 1 + below(MOST_CENTRES)};
    network.of_members = chance(0.5)   ? ALGSIM_DISCIPLINE_FIFO
                         : chance(0.5) ? ALGSIM_DISCIPLINE_PS
                                       : ALGSIM_DISCIPLINE_PRIORITY;
    network.compares = chance(0.4);
    add_sources(sim, &network);
    network.centres = algsim_centre_array(sim, "c", network.centre_count, 1);
    for (int member = 1; member <= network.centre_count; member++)
        describe_rich_centre(sim, &network, member);
    if (wanted.layout == LAYOUT_SHORTEST) {
        algsim_route(sim, 1);
        for (int i = 0; i < network.class_count; i++)
            algsim_route_from(sim, network.sources[i], ALGSIM_WHOLE, ALGSIM_OUTLET_SERVED);
        AlgSimTarget *shortest = algsim_to_selector(sim, ALGSIM_SELECTOR_SHORTEST, 1);
        for (int member = 1; member == 1 || member < network.centre_count; member++)
            algsim_add_option(sim, shortest, algsim_to(sim, network.centres, member, 1), 0);
        algsim_route_to(sim, shortest);
        if (network.centre_count > 1)
            algsim_route_to(sim, algsim_to(sim, network.centres, network.centre_count, 1));
        return;
    }
    bool branches = wanted.layout == LAYOUT_ACYCLIC || wanted.layout == LAYOUT_MIXED ||
                    wanted.layout == LAYOUT_LOOPS;
    for (int i = 0; i < network.class_count; i++)
        route(sim, network.sources[i], ALGSIM_WHOLE,
              wanted.layout == LAYOUT_LOOPS ? anywhere(sim, &network, 0)
              : branches && chance(0.5)     ? onward(sim, &network, 0, 0)
                                            : algsim_to(sim, network.centres, 1, 1));
    for (int member = network.centre_count; member > 0; member--) {
        if (!branches && member > 1)
            route(sim, network.centres, member - 1, algsim_to(sim, network.centres, member, 1));
        for (int i = branches ? below(3) : 0; i > 0; i--)
            route_outlet(sim, &network, member, ALGSIM_OUTLET_SERVED);
        if (branches && network.loses[member] && chance(0.5))
            route_outlet(sim, &network, member, ALGSIM_OUTLET_LOST);
        if (branches && network.has_patience[member] && chance(0.5))
            route_outlet(sim, &network, member, ALGSIM_OUTLET_ABANDONED);
    }
}

static void describe(AlgSim *sim) {
    if (is_rich()) {
        describe_rich(sim);
        return;
    }
    int count = wanted.layout == LAYOUT_SINGLE ? 1 : 2 + below(4);
    if (wanted.layout == LAYOUT_FEEDBACK)
        count = 1 + below(chance(0.02) ? 1500 : chance(0.2) ? 50 : 10);
    AlgSimName source = add_source(sim, "f", 1), centres = algsim_centre_array(sim, "c", count, 1);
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
    wanted.has_zeros = layout != LAYOUT_STATES && (!is_rich() || chance(0.3));
    wanted.is_closed = layout == LAYOUT_CLOSED ||
                       ((layout == LAYOUT_LOOPS || layout == LAYOUT_RICH_SINGLE) && chance(0.3));
    wanted.source_ends = !wanted.is_closed && chance(0.3);
    wanted.customers = round(3 * pow(3000, drand48()));
    *trial = (Trial){.sim.program = &program,
                     .batch_limit = batch_limits[below(5)],
                     .states = layout == LAYOUT_STATES};
    model_describe(&trial->sim, &trial->model);

    double warmup = chance(0.4) ? round(wanted.customers * drand48() / 4) : 0;
    int ending = below(wanted.is_closed ? 2 : wanted.source_ends ? 6 : 4);
    trial->run = (Run){.model = &trial->model,
                       .key = stream_key(1, (uint64_t)seed),
                       .warmup = warmup,
                       .horizon = ending <= 2 ? warmup + wanted.customers : INFINITY,
                       .customers = ending == 2 || ending == 3 ? wanted.customers : INFINITY,
                       .max_present = ALGSIM_DEFAULT_MAX_PRESENT};
}
