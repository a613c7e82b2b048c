#include "recurrence/network.h"

#include "recurrence/arrivals.h"
#include "recurrence/ledger.h"
#include "replication/selector.h"

/* A departure's time above its centre's index: one comparison orders moves as the language does. */
typedef uint64_t Key;
#define NO_KEY UINT64_MAX

/* Sorting a departure into its place takes up to a step per server. */
enum { MOST_SERVERS = 64 };
/* Tournaments come in a few depths, each with code of its own. The deepest leaves a key 51 bits of
 * time, which hold the clock's usual horizon twice over. */
enum { FEWEST_LEVELS = 4, LEVEL_STEP = 3, MOST_LEVELS = 13 };

/* A place in a centre's circle, which runs in order of departure from and to one of NO_KEY. */
typedef struct Seat {
    Link link;
    Key leaves, next_leaves; /* its own, and a copy of the next seat's */
} Seat;

typedef struct Guest {
    Seat seat;
    Ticks entry, work; /* into the network; received since, this visit included */
} Guest;

/* Visits that wait for a ledger: `room` arrivals, then as many departures, then works. */
typedef struct Journal {
    Ticks *times;
    uint32_t count, room;
} Journal;

typedef struct Node {
    Seat circle;
    NextHop *next_hop;
    Journal journal;
    Stream services;
    Ticks free;        /* when the first server is */
    Ticks *later_free; /* and the others, rising, up to a TICKS_NEVER; NULL for one server */
} Node;

typedef struct Network {
    Attempt *attempt;
    Node *nodes;
    size_t centre_count;
    Ledger *ledgers; /* of the centres, then of the passages */
    Journal passages;
    Key *tree;       /* a tournament of each centre's first departure; tree[1] wins */
    Key *seconds;    /* each centre's second departure, so that the tournament waits for no guest */
    unsigned levels; /* below the root, which is also the number of bits of an index */

    Arrivals arrivals;
    NextHop *entrance;
    SelectorState *selectors;
    Ticks entries[BLOCK];
    size_t next_entry, entry_count;
    Pool guests;
    int64_t gone, due; /* who have left; who entered by the close and have not */
} Network;

bool network_applies(const Model *model) {
    LIST_EACH (centre, model->centres) {
        /* A loop of zero services must end in the event engine's error. */
        if (centre->visits.count &&
            (centre->servers > MOST_SERVERS || !(value_mean(centre->visits.items->service) > 0)))
            return false;
    }
    LIST_EACH (selector, model->selectors)
        if (!selector_is_blind(*selector)) return false;
    return model->centres.count <= 1 << MOST_LEVELS && !model->can_lose;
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

static void open_node(Network *network, Node *node, const Centre *centre, uint32_t journal_room) {
    Arena *arena = network->attempt->arena;
    link_init(&node->circle.link);
    node->circle.leaves = node->circle.next_leaves = NO_KEY;
    size_t servers = (size_t)centre->servers;
    if (servers > 1) {
        node->later_free = NEW_ARRAY(arena, Ticks, servers);
        node->later_free[servers - 1] = TICKS_NEVER;
    }
    node->journal = journal_open(arena, journal_room);
    attempt_open_services(network->attempt, &node->services, centre);
}

static void open_network(Network *network, Attempt *attempt) {
    enum { FEW_CENTRES = 32, SHORT_JOURNAL = 32 }; /* so that the journals stay in cache */
    const Model *model = attempt->run->model;
    size_t count = model->centres.count;
    network->selectors = selectors_open(attempt->level, attempt->arena, attempt->run);
    NextHop *spares = arena_raw(attempt->arena, count + 1, sizeof *spares);
    network->attempt = attempt;
    network->centre_count = count;
    network->nodes = NEW_ARRAY(attempt->arena, Node, count);
    network->ledgers = arena_raw(attempt->arena, count + 1, sizeof(Ledger));
    for (size_t i = 0; i < count; i++) {
        const Centre *centre = &model->centres.items[i];
        if (!centre->visits.count) continue;
        open_node(network, &network->nodes[i], centre,
                  count <= FEW_CENTRES ? BLOCK / 2 : SHORT_JOURNAL);
        network->nodes[i].next_hop = selector_next_hop(
            network->selectors, attempt_target(&centre->edges[ALGSIM_OUTLET_SERVED]), &spares[i]);
        ledger_open(&network->ledgers[i], attempt, centre, NO_ROW);
    }
    network->passages = journal_open(attempt->arena, BLOCK);
    ledger_open(&network->ledgers[count], attempt, NULL, model->network_row);

    network->levels = FEWEST_LEVELS;
    while (count > (size_t)1 << network->levels) network->levels += LEVEL_STEP;
    network->tree = arena_raw(attempt->arena, (size_t)2 << network->levels, sizeof(Key));
    memset(network->tree, 0xff, sizeof(Key) << (network->levels + 1));

    network->seconds = arena_raw(attempt->arena, count, sizeof(Key));
    memset(network->seconds, 0xff, count * sizeof(Key));

    arrivals_open(&network->arrivals, attempt);
    network->entrance = selector_next_hop(
        network->selectors, attempt_target(&model->sources.items->edges), &spares[count]);
    network->next_entry = network->entry_count = 0;
    network->guests = (Pool){0};
    network->gone = network->due = 0;
}

ALWAYS_INLINE Key key_of(const Link *seat) { return ((const Seat *)seat)->leaves; }
ALWAYS_INLINE Key key_min(Key a, Key b) { return a < b ? a : b; }

/* Too large for the cache, so each visit fetches what the centre's next will need. */
ALWAYS_INLINE bool is_large(unsigned levels) { return levels >= 10; }

/* The first time that a key cannot hold. */
ALWAYS_INLINE Ticks key_limit(unsigned levels) { return (Ticks)(NO_KEY >> levels); }

/* Takes the first guest of a centre, and replays that centre's matches. */
ALWAYS_INLINE Guest *depart(Node *node, Key *tree, Key *seconds, unsigned levels, size_t centre,
                            Key *first) {
    Guest *guest = link_pop(&node->circle.link);
    Key key = seconds[centre];
    const Seat *head = (Seat *)node->circle.link.next;
    seconds[centre] = head->next_leaves | -(Key)(key == NO_KEY);
    if (is_large(levels)) __builtin_prefetch(head->link.next);
    size_t at = ((size_t)1 << levels) + centre;
#pragma GCC unroll 16
    for (unsigned level = 0; level < levels; level++, at /= 2) {
        tree[at] = key;
        key = key_min(key, tree[at ^ 1]);
    }
    *first = key;
    return guest;
}

/* Frees the first server again at `departure`, and returns the seat to follow. */
static Link *overtake(Node *node, Ticks departure, Key leaves) {
    Ticks *free = node->later_free;
    node->free = ticks_min(free[0], departure);
    for (; *free < departure; free++) *free = ticks_min(free[1], departure);
    Link *ahead = node->circle.link.previous;
    while (ahead != &node->circle.link && key_of(ahead) > leaves) ahead = ahead->previous;
    return ahead;
}

ALWAYS_INLINE void prefetch_next_arrival(const Node *node) {
    __builtin_prefetch(node->services.next);
    for (size_t i = 0; i < 3; i++)
        __builtin_prefetch(node->journal.times + node->journal.count + i * node->journal.room, 1);
}

/* Applies the recurrence to one arrival, and returns the key of its departure. */
ALWAYS_INLINE Key arrive(Network *network, unsigned levels, size_t centre, Ticks now,
                         Guest *guest) {
    Node *node = &network->nodes[centre];
    Ticks work = stream_next(&node->services).integer;
    Ticks departure = ticks_max(now, node->free) + work;
    if (UNLIKELY(departure >= key_limit(levels))) {
        network->attempt->needs_restart = true;
        departure = key_limit(levels) - 1;
        work = 0;
    }
    Key leaves = (Key)departure << levels | centre;
    Link *ahead = node->circle.link.previous, *behind = &node->circle.link;
    node->free = departure;
    if (node->later_free) {
        ahead = overtake(node, departure, leaves);
        behind = ahead->next;
    }
    link_between(&guest->seat.link, ahead, behind);
    guest->seat.leaves = ((Seat *)ahead)->next_leaves = leaves;
    guest->seat.next_leaves = key_of(behind);
    guest->work += work;
    journal_add(network, &node->journal, centre, now, departure, work);
    if (is_large(levels)) prefetch_next_arrival(node);
    return leaves;
}

/* Most departures come after their centre's first, and change no match. */
ALWAYS_INLINE void announce(Key *tree, Key *seconds, unsigned levels, size_t centre, Key key,
                            Key *first) {
    size_t at = ((size_t)1 << levels) + centre;
    Key leaf = tree[at];
    seconds[centre] = key_min(seconds[centre], key < leaf ? leaf : key);
    if (key >= leaf) return;
#pragma GCC unroll 16
    for (unsigned level = 0; level < levels; level++, at /= 2) tree[at] = key_min(tree[at], key);
    *first = key_min(*first, key);
}

/* When the source next sends somebody; TICKS_FAR if it never will. */
ALWAYS_INLINE Ticks next_entry(Network *network) {
    if (UNLIKELY(network->next_entry == network->entry_count)) {
        Attempt *attempt = network->attempt;
        network->next_entry = 0;
        network->entry_count = arrivals_next(&network->arrivals, attempt->close, network->entries);
        if (network->arrivals.sent - network->gone > attempt->run->max_present ||
            (network->arrivals.out_of_range && attempt->close == TICKS_FAR))
            attempt->needs_restart = true;
        if (!network->entry_count) return TICKS_FAR;
    }
    return network->entries[network->next_entry];
}

ALWAYS_INLINE Guest *enter(Network *network, Ticks now) {
    Guest *guest = pool_take(&network->guests, network->attempt->arena, sizeof *guest);
    guest->entry = now;
    guest->work = 0;
    network->due += now <= network->attempt->close;
    network->next_entry++;
    return guest;
}

ALWAYS_INLINE void leave(Network *network, Ticks now, Guest *guest) {
    network->gone++;
    network->due -= guest->entry <= network->attempt->close;
    journal_add(network, &network->passages, network->centre_count, guest->entry, now, guest->work);
    pool_return(&network->guests, guest);
}

/* Makes up to `steps` moves and entries. False once there is none left up to `until`. */
ALWAYS_INLINE bool advance_in(Network *network, unsigned levels, Ticks until, int steps) {
    Key *tree = network->tree, *seconds = network->seconds, first = tree[1];
    Ticks entry = next_entry(network);
    until = ticks_min(until, key_limit(levels) - 1);
    for (; steps > 0; steps--) {
        Ticks now = (Ticks)(first >> levels);
        if (UNLIKELY(ticks_min(now, entry) > until)) break;
        Guest *guest;
        Destination destination;
        if (now <= entry) {
            size_t origin = first & (((size_t)1 << levels) - 1);
            guest = depart(&network->nodes[origin], tree, seconds, levels, origin, &first);
            destination = next_hop_next(network->nodes[origin].next_hop);
        } else {
            now = entry;
            guest = enter(network, now);
            destination = next_hop_next(network->entrance);
            entry = next_entry(network);
        }
        if (UNLIKELY(destination <= TO_FIRST_WAYPOINT))
            destination =
                selector_follow(network->attempt->run->model, network->selectors, destination);
        if (destination < 0) {
            leave(network, now, guest);
            continue;
        }
        Key key = arrive(network, levels, (size_t)destination, now, guest);
        announce(tree, seconds, levels, (size_t)destination, key, &first);
    }
    tree[1] = first;
    return steps == 0;
}

static bool advance(Network *network, Ticks until, int steps) {
    switch (network->levels) {
    case 4: return advance_in(network, 4, until, steps);
    case 7: return advance_in(network, 7, until, steps);
    case 10: return advance_in(network, 10, until, steps);
    default: return advance_in(network, MOST_LEVELS, until, steps);
    }
}

Ticks network_run(Attempt *attempt) {
    enum { STEPS_PER_CHECK = 4096, FOLLOWING_STEPS = 16 };
    size_t count = attempt->run->model->centres.count;
    Network network;
    open_network(&network, attempt);
    Ticks limit = key_limit(network.levels);
    if (attempt->close >= limit && attempt->close < TICKS_FAR) attempt->needs_restart = true;
    while (!attempt->needs_restart && advance(&network, attempt->close, STEPS_PER_CHECK))
        attempt_show_progress(attempt, network.arrivals.clock);
    if (attempt->close == TICKS_FAR && next_entry(&network) < TICKS_FAR)
        attempt->needs_restart = true;
    for (size_t i = 0; i < count && !attempt->needs_restart; i++)
        if (network.nodes[i].journal.count) journal_flush(&network, &network.nodes[i].journal, i);

    for (double steps = FOLLOWING_STEPS; network.due && !attempt->needs_restart;
         steps += FOLLOWING_STEPS) {
        advance(&network, TICKS_FAR, FOLLOWING_STEPS);
        if (!attempt_may_follow(attempt, 2 * steps)) attempt->needs_restart = true;
    }
    if (!attempt->needs_restart) journal_flush(&network, &network.passages, count);
    return network.ledgers[count].last_departure;
}
