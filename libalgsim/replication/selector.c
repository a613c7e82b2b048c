#include "replication/selector.h"

/* How many picks are drawn ahead: few at first, for short replications. */
enum { FIRST_PICKS = 16, MOST_PICKS = 256, MOST_INNER = 8 };

typedef struct Picker {
    void (*pick)(SelectorState *state, Destination *picks, size_t count);
    bool is_blind; /* it reads nothing of the network, so it may pick ahead */
} Picker;

static void pick_by_probability(SelectorState *state, Destination *picks, size_t count) {
    AlgSimWord uniforms[MOST_PICKS];
    stream_read(&state->uniform, uniforms, count);
    const double *thresholds = state->thresholds;
    const Destination *options = state->options;
    if (state->count == 2) {
        for (size_t i = 0; i < count; i++) picks[i] = options[uniforms[i].real >= *thresholds];
        return;
    }
    /* Binary searches, side by side. Until the end, a pick is the first option still possible. */
    memset(picks, 0, count * sizeof *picks);
    for (size_t span = state->count; span > 2; span -= span / 2) {
        const double *middles = thresholds + span / 2 - 1;
        for (size_t i = 0; i < count; i++)
            picks[i] += (Destination)(span / 2) & -(uniforms[i].real >= middles[picks[i]]);
    }
    for (size_t i = 0; i < count; i++)
        picks[i] = options[picks[i] + (uniforms[i].real >= thresholds[picks[i]])];
}

static void pick_at_random(SelectorState *state, Destination *picks, size_t count) {
    AlgSimWord uniforms[MOST_PICKS];
    stream_read(&state->uniform, uniforms, count);
    const Destination *options = state->options;
    for (size_t i = 0; i < count; i++)
        picks[i] = options[uniform_index(uniforms[i].real, state->count)];
}

static void pick_in_turn(SelectorState *state, Destination *picks, size_t count) {
    for (size_t i = 0; i < count; i++) {
        picks[i] = state->options[state->turn++];
        if (state->turn == state->count) state->turn = 0;
    }
}

static void pick_shortest(SelectorState *state, Destination *picks, size_t count) {
    (void)count;
    if (state->loads) {
        *picks = state->options[selector_pick_least(state, state->loads, state->count)];
        return;
    }
    const Least *tree = state->tree;
    int64_t least = tree[1].load, wanted = (int64_t)uniform_index(stream_next(&state->uniform).real,
                                                                  (size_t)tree[1].ties);
    size_t node = 1;
    while (node < state->leaves) {
        int64_t on_left = tree[2 * node].ties & -(int64_t)(tree[2 * node].load == least);
        int64_t right = wanted >= on_left;
        wanted -= on_left & -right;
        node = 2 * node + (size_t)right;
    }
    *picks = state->options[node - state->leaves];
}

static const Picker pickers[ALGSIM_SELECTOR_COUNT] = {
    [ALGSIM_SELECTOR_CHOICE] = {pick_by_probability, true},
    [ALGSIM_SELECTOR_RANDOM] = {pick_at_random, true},
    [ALGSIM_SELECTOR_ROUND_ROBIN] = {pick_in_turn, true},
    [ALGSIM_SELECTOR_SHORTEST] = {pick_shortest, false},
};

bool selector_is_blind(const Target *target) {
    return target->kind == TARGET_SELECTOR && pickers[target->selector].is_blind;
}

/* Picks for everybody, then lets each inner selector pick for those sent to it: asking one customer
 * at a time would branch at random. */
static void pick_through(SelectorState *state, Destination *picks, size_t count) {
    state->picker->pick(state, picks, count);
    LIST_EACH (inner, state->inner) {
        Destination picked[MOST_PICKS], own = (*inner)->own;
        uint32_t places[MOST_PICKS], sent = 0;
        for (uint32_t i = 0; i < count; i++) {
            places[sent] = i;
            sent += picks[i] == own;
        }
        pick_through(*inner, picked, sent);
        for (size_t i = 0; i < sent; i++) picks[places[i]] = picked[i];
    }
}

void next_hop_refill(NextHop *next_hop) {
    SelectorState *state = CONTAINER_OF(next_hop, SelectorState, next_hop);
    size_t count = !state->picker->is_blind ? 1 : next_hop->end ? MOST_PICKS : FIRST_PICKS;
    pick_through(state, state->ahead, count);
    next_hop->next = state->ahead;
    next_hop->end = state->ahead + count;
}

void selector_init(SelectorState *state, SimdLevel simd, Arena *arena, const Run *run,
                   const Target *selector) {
    size_t count = selector->options.count;
    *state = (SelectorState){.next_hop.step = 1,
                             .picker = &pickers[selector->selector],
                             .own = selector->destination,
                             .options = arena_raw(arena, count, sizeof(Destination)),
                             .ahead = arena_raw(arena, MOST_PICKS, sizeof(Destination)),
                             .count = count};
    for (size_t i = 0; i < count; i++)
        state->options[i] = selector->options.items[i].target->destination;
    /* selectors_open then keys a route's selector by its place. */
    stream_open_variate(simd, &state->uniform, arena, stream_key(run->key, USE_SELECTOR),
                        VARIATE_UNIFORM);
    if (selector->selector != ALGSIM_SELECTOR_CHOICE) return;
    state->thresholds = arena_raw(arena, count, sizeof(double));
    double total = 0;
    for (size_t i = 0; i < count; i++)
        state->thresholds[i] = total += selector->options.items[i].probability;
    /* Ending at exactly 1 keeps a last option of probability 0 from ever being taken. */
    for (size_t i = 0; i < count; i++) state->thresholds[i] /= total;
}

void selector_init_lines(SelectorState *state, SimdLevel simd, Arena *arena, const Run *run) {
    size_t count = run->model->classes.count;
    Target shares = {.selector = ALGSIM_SELECTOR_CHOICE,
                     .options = {NEW_ARRAY(arena, Option, count), count, count}};
    Target *classes = NEW_ARRAY(arena, Target, count);
    for (size_t i = 0; i < count; i++) {
        classes[i].destination = (Destination)i;
        shares.options.items[i] =
            (Option){.target = &classes[i], .probability = run->model->classes.items[i].share};
    }
    selector_init(state, simd, arena, run, &shares);
}

static void key_edges(SelectorState *selectors, const RouteEdges *edges, StreamKey key);

static void key_target(SelectorState *selectors, const Target *target, StreamKey key) {
    if (target->kind != TARGET_SELECTOR || selectors[target->index].is_keyed) return;
    selectors[target->index].is_keyed = true;
    stream_set_key(&selectors[target->index].uniform, key);
    for (size_t i = 0; i < target->options.count; i++)
        if (target->options.items[i].target->kind == TARGET_SELECTOR)
            key_target(selectors, target->options.items[i].target, stream_key(key, i));
    key_edges(selectors, &target->onward, stream_key(key, UINT64_MAX));
}

static void key_edges(SelectorState *selectors, const RouteEdges *edges, StreamKey key) {
    uint64_t selectors_before = 0;
    LIST_EACH (edge, *edges)
        if (edge->target->kind == TARGET_SELECTOR)
            key_target(selectors, edge->target, stream_key(key, selectors_before++));
}

/* A selector has no name, so it is keyed by the first place whose routes lead to it. */
static void key_by_places(SelectorState *selectors, const Run *run) {
    const Model *model = run->model;
    LIST_EACH (declared, model->declarations) {
        StreamKey key = stream_key(stream_key(run->key, declared->checksum), USE_SELECTOR);
        if (declared->kind == DECLARED_SOURCE)
            key_edges(selectors, &model->sources.items[declared->first].edges, key);
        if (declared->kind == DECLARED_STAGE)
            key_edges(selectors, &model->stages.items[declared->first].edges, key);
        for (size_t i = 0; declared->kind == DECLARED_CENTRE && i < declared->count; i++)
            for (size_t outlet = 0; outlet < ALGSIM_OUTLET_COUNT; outlet++)
                key_edges(selectors, &model->centres.items[declared->first + i].edges[outlet],
                          stream_key(key, i * ALGSIM_OUTLET_COUNT + outlet));
    }
}

SelectorState *selectors_open(SimdLevel simd, Arena *arena, const Run *run) {
    SelectorState *selectors = arena_raw(arena, run->model->selectors.count, sizeof(SelectorState));
    LIST_EACH (selector, run->model->selectors) {
        SelectorState *state = &selectors[(*selector)->index];
        selector_init(state, simd, arena, run, *selector);
        LIST_EACH (option, (*selector)->options) {
            const Target *target = option->target;
            if (selector_is_blind(target) && state->inner.count < MOST_INNER)
                ARENA_PUSH(arena, state->inner, &selectors[target->index]);
        }
    }
    if (run->model->selectors.count) key_by_places(selectors, run);
    return selectors;
}

NextHop *selector_next_hop(SelectorState *selectors, const Target *target, NextHop *spare) {
    if (target && selector_picks(target)) return &selectors[target->index].next_hop;
    return next_hop_fix(spare, target ? target->destination : TO_NOWHERE);
}

Destination selector_follow(const Model *model, SelectorState *selectors, Destination destination) {
    while (destination <= TO_FIRST_WAYPOINT && selector_picks(model_waypoint(model, destination)))
        destination = next_hop_next(&selectors[model_waypoint(model, destination)->index].next_hop);
    return destination;
}

static void update_leaf(Membership membership, int64_t load) {
    if (membership.state->loads) {
        membership.state->loads[membership.option] = load;
        return;
    }
    Least *tree = membership.state->tree, least = {load, 1};
    size_t node = membership.state->leaves + membership.option;
    if (tree[node].load == least.load) return;
    for (tree[node] = least; node > 1; tree[node /= 2] = least) {
        Least other = tree[node ^ 1];
        least.ties = (least.ties & -(int64_t)(least.load <= other.load)) +
                     (other.ties & -(int64_t)(other.load <= least.load));
        least.load = other.load < least.load ? other.load : least.load;
    }
}

Memberships *selectors_memberships(SelectorState *selectors, Arena *arena, const Model *model) {
    Memberships *by_centre = NULL;
    LIST_EACH (selector, model->selectors) {
        if ((*selector)->selector != ALGSIM_SELECTOR_SHORTEST || (*selector)->is_computed) continue;
        if (!by_centre) by_centre = NEW_ARRAY(arena, Memberships, model->centres.count);
        SelectorState *state = &selectors[(*selector)->index];
        if (state->count <= MOST_FLAT_MEMBERS)
            state->loads = arena_raw(arena, state->count, sizeof(int64_t));
        for (state->leaves = 1; state->leaves < state->count;) state->leaves *= 2;
        state->tree = arena_raw(arena, 2 * state->leaves, sizeof(Least));
        for (size_t node = 1; node < 2 * state->leaves; node++)
            state->tree[node] = (Least){INT64_MAX, 0};
        for (size_t i = 0; i < state->count; i++)
            ARENA_PUSH(arena, by_centre[state->options[i]], (Membership){state, i});
    }
    return by_centre;
}

void selectors_set_load(const Memberships *memberships, int64_t load) {
    LIST_EACH (membership, *memberships) update_leaf(*membership, load);
}
