#include "engine/selector.h"

#include "engine/state.h"

/* How many picks are drawn ahead: few at first, for short replications. */
enum { FIRST_PICKS = 16, MOST_PICKS = 128, MOST_INNER = 8 };

typedef struct Picker {
    void (*pick)(Chooser *chooser, Destination *picks, size_t count);
    bool is_blind; /* it reads nothing of the network, so it may pick ahead */
} Picker;

static void pick_by_probability(Chooser *chooser, Destination *picks, size_t count) {
    AlgSimWord uniforms[MOST_PICKS];
    stream_read(&chooser->uniform, uniforms, count);
    /* Binary searches, side by side. Until the end, a pick is the first option still possible. */
    memset(picks, 0, count * sizeof *picks);
    for (size_t span = chooser->count; span > 2; span -= span / 2) {
        const double *middles = chooser->thresholds + span / 2 - 1;
        for (size_t i = 0; i < count; i++)
            picks[i] += (Destination)(span / 2) & -(uniforms[i].real >= middles[picks[i]]);
    }
    const double *thresholds = chooser->thresholds;
    const Destination *options = chooser->options;
    for (size_t i = 0; i < count; i++)
        picks[i] = options[picks[i] + (uniforms[i].real >= thresholds[picks[i]])];
}

static void pick_at_random(Chooser *chooser, Destination *picks, size_t count) {
    AlgSimWord uniforms[MOST_PICKS];
    stream_read(&chooser->uniform, uniforms, count);
    const Destination *options = chooser->options;
    for (size_t i = 0; i < count; i++)
        picks[i] = options[uniform_index(uniforms[i].real, chooser->count)];
}

static void pick_in_turn(Chooser *chooser, Destination *picks, size_t count) {
    for (size_t i = 0; i < count; i++) {
        picks[i] = chooser->options[chooser->turn++];
        if (chooser->turn == chooser->count) chooser->turn = 0;
    }
}

static void pick_shortest(Chooser *chooser, Destination *picks, size_t count) {
    (void)count;
    const Least *tree = chooser->tree;
    int64_t least = tree[1].excess,
            wanted =
                (int64_t)uniform_index(stream_next(&chooser->uniform).real, (size_t)tree[1].ties);
    size_t node = 1;
    while (node < chooser->leaves) {
        int64_t on_left = tree[2 * node].ties & -(int64_t)(tree[2 * node].excess == least);
        int64_t right = wanted >= on_left;
        wanted -= on_left & -right;
        node = 2 * node + (size_t)right;
    }
    *picks = chooser->options[node - chooser->leaves];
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
static void pick_through(Chooser *chooser, Destination *picks, size_t count) {
    chooser->picker->pick(chooser, picks, count);
    LIST_EACH (inner, chooser->inner) {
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

void way_refill(Way *way) {
    Chooser *chooser = CONTAINER_OF(way, Chooser, way);
    size_t count = !chooser->picker->is_blind ? 1 : way->end ? MOST_PICKS : FIRST_PICKS;
    pick_through(chooser, chooser->ahead, count);
    way->next = chooser->ahead;
    way->end = chooser->ahead + count;
}

void selector_init(Chooser *chooser, SimdLevel simd, Arena *arena, const Run *run,
                   const Target *selector) {
    size_t count = selector->options.count;
    *chooser = (Chooser){.way.step = 1,
                         .picker = &pickers[selector->selector],
                         .own = selector->destination,
                         .options = arena_raw(arena, count, sizeof(Destination)),
                         .ahead = arena_raw(arena, MOST_PICKS, sizeof(Destination)),
                         .count = count};
    for (size_t i = 0; i < count; i++)
        chooser->options[i] = selector->options.items[i].target->destination;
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

Chooser *selectors_open(SimdLevel simd, Arena *arena, const Run *run) {
    Chooser *choosers = arena_raw(arena, run->model->selectors.count, sizeof(Chooser));
    LIST_EACH (selector, run->model->selectors) {
        Chooser *chooser = &choosers[(*selector)->index];
        selector_init(chooser, simd, arena, run, *selector);
        LIST_EACH (option, (*selector)->options) {
            const Target *target = option->target;
            if (selector_is_blind(target) && chooser->inner.count < MOST_INNER)
                ARENA_PUSH(arena, chooser->inner, &choosers[target->index]);
        }
    }
    return choosers;
}

Way *selector_way_to(Chooser *choosers, const Target *target, Way *spare) {
    if (target && selector_picks(target)) return &choosers[target->index].way;
    return way_fix(spare, target ? target->destination : TO_NOWHERE);
}

Destination selector_follow(const Model *model, Chooser *choosers, Destination destination) {
    while (destination <= TO_FIRST_WAYPOINT && selector_picks(model_waypoint(model, destination)))
        destination = way_next(&choosers[model_waypoint(model, destination)->index].way);
    return destination;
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
