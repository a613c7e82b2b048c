#include "engine/selector.h"

static size_t pick_by_probability(Chooser *chooser) {
    double uniform = stream_next(&chooser->uniform).real;
    size_t first = 0;
    for (size_t span = chooser->count; span > 1; span -= span / 2)
        first += (span / 2) & -(size_t)(uniform >= chooser->thresholds[first + span / 2 - 1]);
    return first;
}

static size_t pick_at_random(Chooser *chooser) {
    return uniform_index(&chooser->uniform, chooser->count);
}

static size_t pick_in_turn(Chooser *chooser) {
    size_t option = chooser->turn;
    chooser->turn = option + 1 == chooser->count ? 0 : option + 1;
    return option;
}

static size_t pick_shortest(Chooser *chooser) {
    const Least *tree = chooser->tree;
    int64_t least = tree[1].excess,
            wanted = (int64_t)uniform_index(&chooser->uniform, (size_t)tree[1].ties);
    size_t node = 1;
    while (node < chooser->leaves) {
        int64_t on_left = tree[2 * node].ties & -(int64_t)(tree[2 * node].excess == least);
        int64_t right = wanted >= on_left;
        wanted -= on_left & -right;
        node = 2 * node + (size_t)right;
    }
    return node - chooser->leaves;
}

static size_t (*const pickers[ALGSIM_SELECTOR_COUNT])(Chooser *) = {
    [ALGSIM_SELECTOR_CHOICE] = pick_by_probability,
    [ALGSIM_SELECTOR_RANDOM] = pick_at_random,
    [ALGSIM_SELECTOR_ROUND_ROBIN] = pick_in_turn,
    [ALGSIM_SELECTOR_SHORTEST] = pick_shortest,
};

void selector_init(Chooser *chooser, SimdLevel simd, Arena *arena, const Run *run,
                   const Target *selector) {
    size_t count = selector->options.count;
    *chooser = (Chooser){.pick = pickers[selector->selector], .count = count};
    stream_open_variate(
        simd, &chooser->uniform, arena,
        run_stream_key(run, ALGSIM_NO_NAME, (int64_t)selector->index, USE_SELECTOR, 0),
        VARIATE_UNIFORM);
    if (selector->selector != ALGSIM_SELECTOR_CHOICE) return;
    chooser->thresholds = arena_raw(arena, count, sizeof(double));
    double total = 0;
    for (size_t i = 0; i < count; i++)
        chooser->thresholds[i] = total += selector->options.items[i].probability;
    /* Ending at exactly 1 keeps a last option of probability 0 from ever being taken. */
    for (size_t i = 0; i < count; i++) chooser->thresholds[i] /= total;
}

static void update_leaf(Membership membership, const Station *station) {
    Least *tree = membership.chooser->tree,
          least = {station_seen_present(station) - station->allowed, 1};
    size_t node = membership.chooser->leaves + membership.option;
    if (tree[node].excess == least.excess) return;
    for (tree[node] = least; node > 1; tree[node /= 2] = least) {
        Least other = tree[node ^ 1];
        least.ties = (least.ties & -(int64_t)(least.excess <= other.excess)) +
                     (other.ties & -(int64_t)(other.excess <= least.excess));
        least.excess = other.excess < least.excess ? other.excess : least.excess;
    }
}

void selector_watch_members(Engine *engine, Chooser *chooser, const Target *selector) {
    for (chooser->leaves = 1; chooser->leaves < chooser->count;) chooser->leaves *= 2;
    chooser->tree = arena_raw(&engine->arena, 2 * chooser->leaves, sizeof(Least));
    for (size_t node = 1; node < 2 * chooser->leaves; node++)
        chooser->tree[node] = (Least){INT64_MAX, 0};
    for (size_t i = 0; i < chooser->count; i++) {
        Station *station = &engine->stations[selector->options.items[i].target->index];
        Membership membership = {chooser, i};
        station->features |= FEATURE_COMPARED;
        ARENA_PUSH(&engine->arena, station->memberships, membership);
        update_leaf(membership, station);
    }
}

void selector_update(const Station *station) {
    LIST_EACH (membership, station->memberships) update_leaf(*membership, station);
}
