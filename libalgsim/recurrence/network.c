#include "recurrence/network.h"

#include "recurrence/arrivals.h"
#include "recurrence/ledger.h"
#include "recurrence/routes.h"

/* A departure's time above its centre's index: one comparison orders moves as the language does. */
typedef uint64_t Key;
#define NO_KEY UINT64_MAX

/* Sorting a departure into its place takes up to a step per server. */
enum { MOST_SERVERS = 64 };

typedef struct Guest {
    Key leaves;
    Ticks entry, work; /* into the network; received since, this visit included */
} Guest;

/* Visits that wait for a ledger: `room` arrivals, then as many departures, then works. */
typedef struct Journal {
    Ticks *times;
    uint32_t count, room;
} Journal;

/* The guests from `head` to `tail`, in a ring by order of departure, end with one of NO_KEY. Those
 * before the head have left, and still tell when their servers became free. */
typedef struct Node {
    Guest *ring;
    uint32_t head, tail, mask, servers;
    Route *route;
    Journal journal;
    Stream services;
} Node;

typedef struct Network {
    Attempt *attempt;
    Node *nodes;
    Ledger *ledgers; /* of the centres, then of the passages */
    Journal passages;
    Key *tree;       /* a tournament of each centre's first departure; tree[1] wins */
    unsigned levels; /* below the root, which is also the number of bits of an index */

    Arrivals arrivals;
    Route *entrance;
    Ticks entries[BLOCK];
    size_t next_entry, entry_count;
    int64_t gone, due; /* who have left; who entered by the close and have not */
} Network;

bool network_applies(const Model *model) {
    LIST_EACH (centre, model->centres) {
        /* A loop of zero services must end in the event engine's error. */
        if (centre->visits.count &&
            (centre->servers > MOST_SERVERS || !(value_mean(centre->visits.items->service) > 0)))
            return false;
    }
    return routes_are_blind(model);
}

static __attribute__((noinline)) void journal_flush(Network *network, Journal *journal,
                                                    size_t ledger) {
    const Ticks *times = journal->times;
    size_t room = journal->room;
    ledger_add(&network->ledgers[ledger], network->attempt,
               (Visits){times, times + room, times + 2 * room, journal->count});
    journal->count = 0;
}

ALWAYS_INLINE void journal_add(Network *network, Journal *journal, size_t ledger, Ticks arrival,
                               Ticks departure, Ticks work) {
    Ticks *times = journal->times + journal->count;
    size_t room = journal->room;
    times[0] = arrival;
    times[room] = departure;
    times[2 * room] = work;
    if (UNLIKELY(++journal->count == room)) journal_flush(network, journal, ledger);
}

static Journal journal_open(Arena *arena, uint32_t room) {
    return (Journal){arena_raw(arena, 3 * (size_t)room, sizeof(Ticks)), 0, room};
}

static __attribute__((noinline)) void widen_ring(Node *node, Arena *arena) {
    uint32_t room = node->mask + 1, mask = 2 * room - 1;
    if (mask < room) memory_exhausted();
    Guest *ring = NEW_ARRAY(arena, Guest, 2 * (size_t)room);
    for (uint32_t back = 0; back < room; back++)
        ring[(node->tail - back) & mask] = node->ring[(node->tail - back) & node->mask];
    node->ring = ring;
    node->mask = mask;
}

static void open_node(Network *network, Node *node, const Centre *centre, uint32_t journal_room) {
    Arena *arena = network->attempt->arena;
    node->servers = (uint32_t)centre->servers;
    for (node->mask = 7; node->mask <= node->servers;) node->mask = 2 * node->mask + 1;
    node->ring = NEW_ARRAY(arena, Guest, (size_t)node->mask + 1);
    node->ring->leaves = NO_KEY;
    node->journal = journal_open(arena, journal_room);
    attempt_open_services(network->attempt, &node->services, centre);
}

static void open_network(Network *network, Attempt *attempt) {
    enum { FEW_CENTRES = 32, SHORT_JOURNAL = 32 }; /* so that the journals stay in cache */
    const Model *model = attempt->run->model;
    size_t count = model->centres.count;
    Route **routes = routes_open(attempt);
    network->attempt = attempt;
    network->nodes = NEW_ARRAY(attempt->arena, Node, count);
    network->ledgers = arena_raw(attempt->arena, count + 1, sizeof(Ledger));
    for (size_t i = 0; i < count; i++) {
        const Centre *centre = &model->centres.items[i];
        if (!centre->visits.count) continue;
        open_node(network, &network->nodes[i], centre,
                  count <= FEW_CENTRES ? BLOCK / 2 : SHORT_JOURNAL);
        network->nodes[i].route = routes[i];
        ledger_open(&network->ledgers[i], attempt, centre, NO_ROW);
    }
    network->passages = journal_open(attempt->arena, BLOCK);
    ledger_open(&network->ledgers[count], attempt, NULL, model->network_row);

    for (network->levels = 2; count > (size_t)1 << network->levels;) network->levels++;
    network->tree = arena_raw(attempt->arena, (size_t)2 << network->levels, sizeof(Key));
    memset(network->tree, 0xff, sizeof(Key) << (network->levels + 1));

    arrivals_open(&network->arrivals, attempt);
    network->entrance = routes[count];
    network->next_entry = network->entry_count = 0;
    network->gone = network->due = 0;
}

ALWAYS_INLINE Key key_min(Key a, Key b) { return a < b ? a : b; }

/* The first time that a key cannot hold. */
ALWAYS_INLINE Ticks key_limit(unsigned levels) { return (Ticks)(NO_KEY >> levels); }

/* Takes the first guest of a centre, and replays that centre's matches. */
ALWAYS_INLINE Guest depart(Node *node, Key *tree, unsigned levels, size_t centre, Key *first) {
    Guest guest = node->ring[node->head++ & node->mask];
    Key key = node->ring[node->head & node->mask].leaves;
    size_t at = ((size_t)1 << levels) + centre;
#pragma GCC unroll 16
    for (unsigned level = 0; level < levels; level++, at /= 2) {
        tree[at] = key;
        key = key_min(key, tree[at ^ 1]);
    }
    *first = key;
    return guest;
}

/* Applies the recurrence to one arrival, and returns the key of its departure. */
ALWAYS_INLINE Key arrive(Network *network, unsigned levels, size_t centre, Ticks now, Guest guest) {
    Node *node = &network->nodes[centre];
    if (UNLIKELY(node->tail - node->head == node->mask)) widen_ring(node, network->attempt->arena);
    Ticks work = stream_next(&node->services).integer;
    Guest *ring = node->ring;
    uint32_t at = node->tail, mask = node->mask;
    Ticks free = (Ticks)(ring[(at - node->servers) & mask].leaves >> levels);
    Ticks departure = ticks_max(now, free) + work;
    if (UNLIKELY(departure >= key_limit(levels))) {
        network->attempt->spoilt = true;
        departure = key_limit(levels) - 1;
        work = 0;
    }

    guest.leaves = (Key)departure << levels | centre;
    guest.work += work;
    node->tail = at + 1;
    ring[(at + 1) & mask].leaves = NO_KEY;
    if (node->servers > 1)
        for (; ring[(at - 1) & mask].leaves > guest.leaves; at--)
            ring[at & mask] = ring[(at - 1) & mask];
    ring[at & mask] = guest;
    journal_add(network, &node->journal, centre, now, departure, work);
    return guest.leaves;
}

ALWAYS_INLINE void enter_tournament(Key *tree, unsigned levels, size_t centre, Key key) {
    size_t at = ((size_t)1 << levels) + centre;
#pragma GCC unroll 16
    for (unsigned level = 0; level < levels; level++, at /= 2) tree[at] = key_min(tree[at], key);
}

/* When the source next sends somebody; TICKS_FAR if it never will. */
static Ticks next_entry(Network *network) {
    if (UNLIKELY(network->next_entry == network->entry_count)) {
        Attempt *attempt = network->attempt;
        network->next_entry = 0;
        network->entry_count = arrivals_next(&network->arrivals, attempt->close, network->entries);
        if (network->arrivals.sent - network->gone > attempt->run->max_present ||
            (network->arrivals.out_of_range && attempt->close == TICKS_FAR))
            attempt->spoilt = true;
        if (!network->entry_count) return TICKS_FAR;
    }
    return network->entries[network->next_entry];
}

static void leave(Network *network, Ticks now, Ticks entry, Ticks work) {
    network->gone++;
    network->due -= entry <= network->attempt->close;
    journal_add(network, &network->passages, network->attempt->run->model->centres.count, entry,
                now, work);
}

/* Makes up to `steps` moves and entries. False once there is none left up to `until`. */
ALWAYS_INLINE bool advance_in(Network *network, unsigned levels, Ticks until, int steps) {
    Key *tree = network->tree, first = tree[1];
    Ticks entry = next_entry(network);
    until = ticks_min(until, key_limit(levels) - 1);
    for (; steps > 0; steps--) {
        Ticks now = (Ticks)(first >> levels);
        if (UNLIKELY(ticks_min(now, entry) > until)) break;
        Guest guest;
        int32_t destination;
        if (now <= entry) {
            size_t origin = first & (((size_t)1 << levels) - 1);
            guest = depart(&network->nodes[origin], tree, levels, origin, &first);
            destination = route_next(network->nodes[origin].route);
        } else {
            now = entry;
            guest = (Guest){.entry = now};
            destination = route_next(network->entrance);
            network->due += now <= network->attempt->close;
            network->next_entry++;
            entry = next_entry(network);
        }
        if (destination == ROUTE_EXIT) {
            leave(network, now, guest.entry, guest.work);
            continue;
        }
        Key key = arrive(network, levels, (size_t)destination, now, guest);
        enter_tournament(tree, levels, (size_t)destination, key);
        first = key_min(first, key);
    }
    tree[1] = first;
    return steps == 0;
}

static bool advance(Network *network, Ticks until, int steps) {
    switch (network->levels) {
    case 2: return advance_in(network, 2, until, steps);
    case 3: return advance_in(network, 3, until, steps);
    case 4: return advance_in(network, 4, until, steps);
    default: return advance_in(network, network->levels, until, steps);
    }
}

Ticks network_run(Attempt *attempt) {
    enum { STEPS_PER_CHECK = 4096, FOLLOWING_STEPS = 16 };
    size_t count = attempt->run->model->centres.count;
    Network network;
    open_network(&network, attempt);
    Ticks limit = key_limit(network.levels);
    if (attempt->close >= limit && attempt->close < TICKS_FAR) attempt->spoilt = true;
    while (!attempt->spoilt && advance(&network, attempt->close, STEPS_PER_CHECK))
        attempt_show_progress(attempt, network.arrivals.clock);
    if (attempt->close == TICKS_FAR && next_entry(&network) < TICKS_FAR) attempt->spoilt = true;
    for (size_t i = 0; i < count && !attempt->spoilt; i++)
        if (network.nodes[i].journal.count) journal_flush(&network, &network.nodes[i].journal, i);

    for (double steps = FOLLOWING_STEPS; network.due && !attempt->spoilt;
         steps += FOLLOWING_STEPS) {
        advance(&network, TICKS_FAR, FOLLOWING_STEPS);
        if (!attempt_may_follow(attempt, 2 * steps)) attempt->spoilt = true;
    }
    if (!attempt->spoilt) journal_flush(&network, &network.passages, count);
    return network.ledgers[count].last_departure;
}
