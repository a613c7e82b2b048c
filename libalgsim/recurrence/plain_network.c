/* One open source, and FIFO centres that serve everybody, with any loops. Each centre lists its
 * departures, and only its first is in the tournament, so the cost does not grow with the queues.
 */
#include "recurrence/move_list.h"
#include "recurrence/network_state.h"
#include "recurrence/queue.h"

/* Trees come in a few depths, each with code of its own. */
enum { FEWEST_LEVELS = 4, LEVEL_STEP = 3 };

/* An item of a centre's circular list, which runs in order of departure from and to one of NO_KEY.
 * A key has the centre's index, so it orders the moves of an instant as the language does. */
typedef struct Departure {
    Link link;
    Key key, next_key; /* its own, and a copy of the next one's */
} Departure;

typedef struct PlainCustomer {
    Departure departure;
    Trip trip;
} PlainCustomer;

typedef struct PlainCentre {
    Departure departures;
    NextHop *next_hop;
    Queue queue;
} PlainCentre;

typedef struct PlainNetwork {
    Network network;
    PlainCentre *places;
    Key *tree;       /* a tournament of each centre's first departure; tree[1] wins */
    Key *seconds;    /* each centre's second departure, so that the tree waits for no customer */
    unsigned levels; /* below the root, which is also the number of bits of an index */
} PlainNetwork;

ALWAYS_INLINE Key key_of(const Link *departure) { return ((const Departure *)departure)->key; }

/* Too large for the cache, so each visit fetches what the centre's next will need. */
ALWAYS_INLINE bool is_large(unsigned levels) { return levels >= 10; }

/* Takes the first customer of a centre's list, and replays that centre's matches. */
ALWAYS_INLINE PlainCustomer *depart(PlainCentre *place, Key *tree, Key *seconds, unsigned levels,
                                    size_t centre, Key *first) {
    PlainCustomer *customer = link_pop(&place->departures.link);
    Key key = seconds[centre];
    const Departure *head = (Departure *)place->departures.link.next;
    seconds[centre] = head->next_key | -(Key)(key == NO_KEY);
    if (is_large(levels)) __builtin_prefetch(head->link.next);
    *first = key_replay(tree, levels, centre, key);
    return customer;
}

/* Most departures come after their centre's first, and change no match. */
ALWAYS_INLINE void list_departure(PlainNetwork *plain, unsigned levels, PlainCentre *place,
                                  size_t centre, bool may_overtake, PlainCustomer *customer,
                                  Key key, Key *first) {
    Link *head = &place->departures.link, *ahead = head->previous, *behind = head;
    if (may_overtake) {
        while (ahead != head && key_of(ahead) > key) ahead = ahead->previous;
        behind = ahead->next;
    }
    link_between(&customer->departure.link, ahead, behind);
    customer->departure.key = ((Departure *)ahead)->next_key = key;
    customer->departure.next_key = key_of(behind);

    Key *tree = plain->tree, *second = &plain->seconds[centre];
    size_t at = ((size_t)1 << levels) + centre;
    Key leaf = tree[at];
    *second = key_min(*second, key < leaf ? leaf : key);
    if (key >= leaf) return;
#pragma GCC unroll 16
    for (unsigned level = 0; level < levels; level++, at /= 2) tree[at] = key_min(tree[at], key);
    *first = key_min(*first, key);
}

ALWAYS_INLINE void arrive(PlainNetwork *plain, unsigned levels, PlainCentre *place, size_t centre,
                          Ticks now, PlainCustomer *customer, Key *first, unsigned features) {
    ClassAtQueue *visits = &place->queue.only;
    Stay stay = queue_step(&place->queue, visits, now, features);
    if (UNLIKELY((uint64_t)stay.departure >= (uint64_t)key_limit(levels))) {
        plain->network.attempt->needs_restart = true;
        stay.start = stay.departure = key_limit(levels) - 1;
    }
    queue_record(visits, now, stay, stay.departure, 0);
    customer->trip.waited += stay.start - now;
    if (is_large(levels)) {
        __builtin_prefetch(visits->own_services.next);
        recorder_prefetch(&visits->recorder);
    }
    list_departure(plain, levels, place, centre, features & WITH_SERVERS, customer,
                   (Key)stay.departure << levels | centre, first);
}

ALWAYS_INLINE bool advance_in(PlainNetwork *plain, unsigned levels, Ticks until, int steps) {
    Network *network = &plain->network;
    Key *tree = plain->tree, *seconds = plain->seconds, first = tree[1];
    Ticks entry = network_next_entry(network), now = 0;
    until = ticks_min(until, key_limit(levels) - 1);
    for (; steps > 0; steps--) {
        Ticks leaves = (Ticks)(first >> levels);
        if (UNLIKELY(ticks_min(leaves, entry) > until)) break;
        PlainCustomer *customer;
        NextHop *next_hop;
        if (leaves <= entry) {
            now = leaves;
            size_t origin = first & (((size_t)1 << levels) - 1);
            customer = depart(&plain->places[origin], tree, seconds, levels, origin, &first);
            next_hop = plain->places[origin].next_hop;
        } else {
            now = network->now = entry;
            customer = pool_take(&network->customers, network->attempt->arena, sizeof *customer);
            customer->trip = network_begin_trip(network, now);
            next_hop = network->entrances[0];
            network->next_entry++;
            entry = network_next_entry(network);
        }
        Destination to = network_follow(network, next_hop);
        if (to < 0) {
            network_end_trip(network, customer->trip, 0, to, now);
            pool_return(&network->customers, customer);
        } else if (LIKELY(!plain->places[to].queue.features)) {
            arrive(plain, levels, &plain->places[to], (size_t)to, now, customer, &first, 0);
        } else {
            arrive(plain, levels, &plain->places[to], (size_t)to, now, customer, &first,
                   WITH_SERVERS);
        }
    }
    tree[1] = first;
    network->now = ticks_max(network->now, now);
    return steps == 0;
}

static bool advance(Network *network, Ticks until, int steps) {
    PlainNetwork *plain = CONTAINER_OF(network, PlainNetwork, network);
    switch (plain->levels) {
    case 4: return advance_in(plain, 4, until, steps);
    case 7: return advance_in(plain, 7, until, steps);
    case 10: return advance_in(plain, 10, until, steps);
    default: return advance_in(plain, MOST_NETWORK_LEVELS, until, steps);
    }
}

Network *plain_network_open(Attempt *attempt) {
    size_t count = attempt->model->centres.count;
    PlainNetwork *plain = NEW(attempt->arena, PlainNetwork);
    network_init(&plain->network, attempt);
    plain->places = arena_raw(attempt->arena, count, sizeof(PlainCentre));
    for (size_t i = 0; i < count; i++) {
        const Centre *centre = &attempt->model->centres.items[i];
        PlainCentre *place = &plain->places[i];
        if (!centre->visits.count) continue;
        link_init(&place->departures.link);
        place->departures.key = place->departures.next_key = NO_KEY;
        queue_open(&place->queue, attempt, centre);
        place->next_hop =
            network_open_hop(attempt, attempt_target(&centre->edges[FATE_SERVED], 0), FATE_SERVED);
    }
    plain->levels = FEWEST_LEVELS;
    while (count > (size_t)1 << plain->levels) plain->levels += LEVEL_STEP;
    plain->tree = key_tree_new(attempt->arena, plain->levels);
    plain->seconds = key_tree_new(attempt->arena, plain->levels - 1);
    plain->network.advance = advance;
    plain->network.limit = key_limit(plain->levels);
    plain->network.moves_per_step = 2;
    return &plain->network;
}
