#include "engine/selector.h"

#include "engine/state.h"

/* How many picks are drawn ahead: few at first, for short replications. */
enum { FIRST_PICKS = 16, MOST_PICKS = 128, MOST_INNER = 8 };

typedef struct Picker {
    void (*pick)(SelectorState *state, Destination *picks, size_t count);
    bool is_blind; /* it reads nothing of the network, so it may pick ahead */
} Picker;

static void pick_by_probability(SelectorState *state, Destination *picks, size_t count) {
    AlgSimWord uniforms[MOST_PICKS];
    stream_read(&state->uniform, uniforms, count);
    /* Binary searches, side by side. Until the end, a pick is the first option still possible. */
    memset(picks, 0, count * sizeof *picks);
    for (size_t span = state->count; span > 2; span -= span / 2) {
        const double *middles = state->thresholds + span / 2 - 1;
        for (size_t i = 0; i < count; i++)
            picks[i] += (Destination)(span / 2) & -(uniforms[i].real >= middles[picks[i]]);
    }
    const double *thresholds = state->thresholds;
    const Destination *options = state->options;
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
    const Least *tree = state->tree;
    int64_t least = tree[1].excess,
            wanted =
                (int64_t)uniform_index(stream_next(&state->uniform).real, (size_t)tree[1].ties);
    size_t node = 1;
    while (node < state->leaves) {
        int64_t on_left = tree[2 * node].ties & -(int64_t)(tree[2 * node].excess == least);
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
    stream_open_variate(
        simd, &state->uniform, arena,
        run_stream_key(run, ALGSIM_NO_NAME, (int64_t)selector->index, USE_SELECTOR, 0),
        VARIATE_UNIFORM);
    if (selector->selector != ALGSIM_SELECTOR_CHOICE) return;
    state->thresholds = arena_raw(arena, count, sizeof(double));
    double total = 0;
    for (size_t i = 0; i < count; i++)
        state->thresholds[i] = total += selector->options.items[i].probability;
    /* Ending at exactly 1 keeps a last option of probability 0 from ever being taken. */
    for (size_t i = 0; i < count; i++) state->thresholds[i] /= total;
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

static void update_leaf(Membership membership, const CentreState *centre) {
    Least *tree = membership.state->tree,
          least = {centre_seen_present(centre) - centre->allowed, 1};
    size_t node = membership.state->leaves + membership.option;
    if (tree[node].excess == least.excess) return;
    for (tree[node] = least; node > 1; tree[node /= 2] = least) {
        Least other = tree[node ^ 1];
        least.ties = (least.ties & -(int64_t)(least.excess <= other.excess)) +
                     (other.ties & -(int64_t)(other.excess <= least.excess));
        least.excess = other.excess < least.excess ? other.excess : least.excess;
    }
}

void selector_watch_members(Engine *engine, SelectorState *state, const Target *selector) {
    for (state->leaves = 1; state->leaves < state->count;) state->leaves *= 2;
    state->tree = arena_raw(&engine->arena, 2 * state->leaves, sizeof(Least));
    for (size_t node = 1; node < 2 * state->leaves; node++)
        state->tree[node] = (Least){INT64_MAX, 0};
    for (size_t i = 0; i < state->count; i++) {
        CentreState *centre = &engine->centres[selector->options.items[i].target->index];
        Membership membership = {state, i};
        centre->features |= FEATURE_COMPARED;
        ARENA_PUSH(&engine->arena, centre->memberships, membership);
        update_leaf(membership, centre);
    }
}

void selector_update(const CentreState *centre) {
    LIST_EACH (membership, centre->memberships) update_leaf(*membership, centre);
}
