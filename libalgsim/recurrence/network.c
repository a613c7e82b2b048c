#include "recurrence/network.h"

#include "recurrence/arrivals.h"
#include "recurrence/eligibility.h"
#include "recurrence/queue.h"
#include "replication/gaps.h"
#include "replication/heap.h"

#include <math.h>

/* A departure's time above its centre's index: one comparison orders moves as the language does. */
typedef uint64_t Key;
#define NO_KEY UINT64_MAX
#define KEY_SIGN (UINT64_C(1) << 63) /* flipped for a Heap, whose keys are signed */

/* Sorting a departure into its centre's list takes up to a step per server. */
enum { MOST_LISTED_SERVERS = 64 };
/* Trees come in a few depths, each with code of its own. The deepest leaves a key 51 bits of time,
 * which hold the clock's usual horizon twice over. */
enum { FEWEST_LEVELS = 4, LEVEL_STEP = 3 };

/* An item of a centre's circular list, which runs in order of departure from and to one of NO_KEY.
 */
typedef struct Departure {
    Link link;
    Key key, next_key; /* its own, and a copy of the next one's */
} Departure;

typedef struct Customer {
    Departure departure;
    Ticks entry, waited; /* into the network; since, this visit included */
    NextHop *next_hop;   /* from here on, only in a network with features */
    uint32_t class_id;
    HeapNode among_unlisted;
} Customer;

typedef struct Place {
    Departure departures;
    NextHop *next_hop; /* of the served, in a network without features */
    Queue queue;
    NextHop **hops;                     /* by class and outlet */
    int64_t present, servers, capacity; /* for menor_fila */
    bool is_listed;                     /* its served go in `departures` */
} Place;

typedef struct Network {
    Attempt *attempt;
    Place *places;
    Key *tree;       /* a tournament of each centre's first departure; tree[1] wins */
    Key *seconds;    /* each centre's second departure, so that the tree waits for no customer */
    unsigned levels; /* below the root, which is also the number of bits of an index */
    /* Anything but one open source, and FIFO centres of a few servers that serve everybody. */
    bool has_features;
    bool fears_ties; /* moves of one instant would need the event engine's care */

    Heap unlisted;   /* departures of those who give up, and from many servers */
    Heap returns;    /* of the members of populations, each with its class for an order */
    Stream **pauses; /* by class; NULL for an open one */
    const Memberships *memberships;
    int64_t serial;
    int64_t overflows; /* past the window */

    NextHop **entrances; /* by class */
    Ticks entries[BLOCK_ROOM];
    uint32_t classes[BLOCK];
    size_t next_entry, entry_count;
    Pool customers;
    int64_t present,
        due; /* who have entered and not left; those of them that entered by the close */
    Ticks now;
} Network;

static NextHop *open_hop(const Attempt *attempt, const Target *target, Fate fate) {
    if (target && selector_picks(target)) return &attempt->selectors[target->index].next_hop;
    return next_hop_fix(arena_raw(attempt->arena, 1, sizeof(NextHop)),
                        attempt_destination(target, fate));
}

ALWAYS_INLINE void change_present(Network *network, size_t centre, int64_t change) {
    Place *place = &network->places[centre];
    int64_t present = place->present += change;
    selectors_set_load(&network->memberships[centre],
                       selector_load(present, place->servers, present >= place->capacity));
}

static void open_place(Network *network, size_t index) {
    Attempt *attempt = network->attempt;
    const Centre *centre = &attempt->model->centres.items[index];
    Place *place = &network->places[index];
    link_init(&place->departures.link);
    place->departures.key = place->departures.next_key = NO_KEY;
    queue_open(&place->queue, attempt, centre);
    place->is_listed = centre->servers <= MOST_LISTED_SERVERS;
    place->servers = centre_server_count(centre);
    place->capacity = centre_place_count(centre);
    place->present = 0;
    if (network->memberships) change_present(network, index, 0);

    bool is_plain = place->is_listed && !(place->queue.features & ~(unsigned)WITH_SERVERS);
    network->has_features |= !is_plain;
    NextHop **hop = place->hops =
        arena_raw(attempt->arena, centre->visits.count * ALGSIM_OUTLET_COUNT, sizeof(NextHop *));
    LIST_EACH (visit, centre->visits) {
        for (Fate fate = 0; fate < (is_plain ? FATE_LOST : FATE_UNFINISHED); fate++) {
            const Target *target = attempt_target(&centre->edges[fate], visit->class_id);
            *hop++ = open_hop(attempt, target, fate);
            bool may_return = target && (target->kind == TARGET_SELECTOR ||
                                         (target->kind == TARGET_CENTRE && target->index == index));
            network->fears_ties |=
                (may_return && centre->capacity < INFINITY) || (target && network->memberships);
        }
    }
    place->next_hop = place->hops[0];
}

static void pause_member(Network *network, uint32_t class_id, Ticks now) {
    heap_push(&network->returns, network->attempt->arena,
              (HeapEntry){now + stream_next(network->pauses[class_id]).integer, class_id, NULL});
}

static void open_sources(Network *network) {
    Attempt *attempt = network->attempt;
    const Model *model = attempt->model;
    network->entrances = arena_raw(attempt->arena, model->classes.count, sizeof(NextHop *));
    network->pauses = NEW_ARRAY(attempt->arena, Stream *, model->classes.count);
    for (uint32_t i = 0; i < model->classes.count; i++) {
        const Source *source = &model->sources.items[model->classes.items[i].source];
        network->entrances[i] = open_hop(attempt, attempt_entrance(model, i), FATE_LOST);
        if (!source->closed) continue;
        network->has_features = true;
        network->pauses[i] = NEW(attempt->arena, Stream);
        attempt_open_pauses(attempt, network->pauses[i], source);
        for (int64_t member = 0; member < (int64_t)source->property[ALGSIM_PROPERTY_SIZE]->number;
             member++)
            pause_member(network, i, 0);
    }
}

static Network *open_network(Attempt *attempt) {
    const Model *model = attempt->model;
    size_t count = model->centres.count;
    Network *network = NEW(attempt->arena, Network);
    network->attempt = attempt;
    network->memberships = selectors_memberships(attempt->selectors, attempt->arena, model);
    network->has_features = network->memberships || model->classes.count > 1;
    network->places = arena_raw(attempt->arena, count, sizeof(Place));
    for (size_t i = 0; i < count; i++)
        if (model->centres.items[i].visits.count) open_place(network, i);
    open_sources(network);

    network->levels = FEWEST_LEVELS;
    while (count > (size_t)1 << network->levels) network->levels += LEVEL_STEP;
    network->tree = arena_raw(attempt->arena, (size_t)2 << network->levels, sizeof(Key));
    memset(network->tree, 0xff, sizeof(Key) << (network->levels + 1));
    network->seconds = arena_raw(attempt->arena, count, sizeof(Key));
    memset(network->seconds, 0xff, count * sizeof(Key));
    return network;
}

ALWAYS_INLINE Key key_of(const Link *departure) { return ((const Departure *)departure)->key; }
ALWAYS_INLINE Key key_min(Key a, Key b) { return a < b ? a : b; }

/* Too large for the cache, so each visit fetches what the centre's next will need. */
ALWAYS_INLINE bool is_large(unsigned levels) { return levels >= 10; }

/* The first time that a key cannot hold. */
ALWAYS_INLINE Ticks key_limit(unsigned levels) { return (Ticks)(NO_KEY >> levels); }

/* Takes the first customer of a centre's list, and replays that centre's matches. */
ALWAYS_INLINE Customer *depart(Place *place, Key *tree, Key *seconds, unsigned levels,
                               size_t centre, Key *first) {
    Customer *customer = link_pop(&place->departures.link);
    Key key = seconds[centre];
    const Departure *head = (Departure *)place->departures.link.next;
    seconds[centre] = head->next_key | -(Key)(key == NO_KEY);
    if (is_large(levels)) __builtin_prefetch(head->link.next);
    size_t at = ((size_t)1 << levels) + centre;
#pragma GCC unroll 16
    for (unsigned level = 0; level < levels; level++, at /= 2) {
        tree[at] = key;
        key = key_min(key, tree[at ^ 1]);
    }
    *first = key;
    return customer;
}

/* Most departures come after their centre's first, and change no match. */
ALWAYS_INLINE void list_departure(Network *network, unsigned levels, size_t centre,
                                  Customer *customer, Key key, Key *first) {
    Place *place = &network->places[centre];
    Link *head = &place->departures.link, *ahead = head->previous, *behind = head;
    if (place->queue.features & WITH_SERVERS) {
        while (ahead != head && key_of(ahead) > key) ahead = ahead->previous;
        behind = ahead->next;
    }
    link_between(&customer->departure.link, ahead, behind);
    customer->departure.key = ((Departure *)ahead)->next_key = key;
    customer->departure.next_key = key_of(behind);

    Key *tree = network->tree, *second = &network->seconds[centre];
    size_t at = ((size_t)1 << levels) + centre;
    Key leaf = tree[at];
    *second = key_min(*second, key < leaf ? leaf : key);
    if (key >= leaf) return;
#pragma GCC unroll 16
    for (unsigned level = 0; level < levels; level++, at /= 2) tree[at] = key_min(tree[at], key);
    *first = key_min(*first, key);
}

ALWAYS_INLINE void prefetch_next_arrival(const ClassAtQueue *visits) {
    __builtin_prefetch(visits->own_services.next);
    recorder_prefetch(&visits->recorder);
}

ALWAYS_INLINE Stay step(Queue *queue, ClassAtQueue *visits, Ticks now, bool has_features) {
    unsigned features = queue->features;
    if (LIKELY(!features)) return queue_step(queue, visits, now, 0);
    return queue_step(queue, visits, now, has_features ? features : WITH_SERVERS);
}

/* False where the customer was lost there. */
ALWAYS_INLINE bool arrive(Network *network, unsigned levels, bool has_features, size_t centre,
                          Ticks now, Customer *customer, Key *first) {
    Place *place = &network->places[centre];
    Queue *queue = &place->queue;
    ClassAtQueue *visits =
        has_features ? queue_class(queue, customer->class_id, queue->features) : &queue->only;
    Stay stay = step(queue, visits, now, has_features);
    if (UNLIKELY((uint64_t)stay.departure >= (uint64_t)key_limit(levels))) {
        network->attempt->needs_restart = true;
        stay.start = stay.departure = key_limit(levels) - 1;
    }
    queue_record(visits, now, stay, stay.departure, 0);
    customer->waited += stay.start - now;
    if (is_large(levels)) prefetch_next_arrival(visits);
    Key key = (Key)stay.departure << levels | centre;
    if (has_features) {
        customer->next_hop =
            place->hops[(visits - queue->classes) * ALGSIM_OUTLET_COUNT + stay.fate];
        if (stay.fate == FATE_LOST) {
            network->overflows += now > attempt_close(network->attempt);
            return false;
        }
        if (network->memberships) change_present(network, centre, 1);
        if (stay.fate == FATE_ABANDONED || !place->is_listed) {
            /* Those who give up in an instant leave after those who are served in it. */
            int64_t order = (int64_t)(stay.fate == FATE_ABANDONED) << 62 | network->serial++;
            heap_push(&network->unlisted, network->attempt->arena,
                      (HeapEntry){(int64_t)(key ^ KEY_SIGN), order, &customer->among_unlisted});
            return true;
        }
    }
    list_departure(network, levels, centre, customer, key, first);
    return true;
}

/* When an open source next sends somebody; TICKS_FAR if none ever will. */
ALWAYS_INLINE Ticks next_entry(Network *network) {
    if (UNLIKELY(network->next_entry == network->entry_count)) {
        Attempt *attempt = network->attempt;
        if (attempt->arrivals->ended) return TICKS_FAR;
        network->next_entry = 0;
        network->entry_count = arrivals_next(attempt->arrivals, attempt_close(attempt),
                                             network->entries, network->classes);
        if (network->present + (int64_t)(network->entry_count + network->returns.count) >
            attempt->run->max_present)
            attempt->needs_restart = true;
        if (!network->entry_count) return TICKS_FAR;
    }
    return network->entries[network->next_entry];
}

/* Entries of one instant go in the order scheduled, which is not kept for a population. */
static uint32_t take_return(Network *network, Ticks entry) {
    HeapEntry first = heap_remove(&network->returns, 0);
    const HeapEntry *next = network->returns.items;
    if (first.key == entry || (network->returns.count && next->key == first.key &&
                               network->attempt->model->sources.count > 1))
        network->attempt->needs_restart = true;
    return (uint32_t)first.order;
}

ALWAYS_INLINE Customer *enter(Network *network, Ticks now, uint32_t class_id) {
    Customer *customer = pool_take(&network->customers, network->attempt->arena, sizeof *customer);
    customer->entry = now;
    customer->waited = 0;
    customer->class_id = class_id;
    network->present++;
    network->due += now <= attempt_close(network->attempt);
    return customer;
}

ALWAYS_INLINE void leave(Network *network, bool has_features, Ticks now, Customer *customer,
                         Destination exit) {
    Recorder *trips = network->attempt->accumulator.trips;
    uint32_t class_id = has_features ? customer->class_id : 0;
    network->present--;
    network->due -= customer->entry <= attempt_close(network->attempt);
    if (trips)
        recorder_push(&trips[class_id], attempt_fate(exit), customer->entry,
                      customer->entry + customer->waited, now);
    pool_return(&network->customers, customer);
    if (has_features && network->pauses[class_id]) pause_member(network, class_id, now);
}

ALWAYS_INLINE void move(Network *network, unsigned levels, bool has_features, Ticks now,
                        Customer *customer, NextHop *next_hop, Key *first) {
    enum { MOST_OVERFLOWS = 1 << 16 };
    for (int overflows = 0;; overflows++, next_hop = customer->next_hop) {
        Destination destination = next_hop_next(next_hop);
        if (UNLIKELY(destination <= TO_FIRST_WAYPOINT))
            destination =
                selector_follow(network->attempt->model, network->attempt->selectors, destination);
        /* So many are most likely a loop. */
        if (UNLIKELY(overflows) &&
            (overflows == MOST_OVERFLOWS || network->attempt->needs_restart)) {
            network->attempt->needs_restart = true;
            destination = TO_LOSS;
        }
        if (destination < 0) {
            leave(network, has_features, now, customer, destination);
            return;
        }
        if (arrive(network, levels, has_features, (size_t)destination, now, customer, first))
            return;
    }
}

ALWAYS_INLINE Key first_unlisted(const Network *network, bool has_features) {
    return has_features && network->unlisted.count ? (Key)network->unlisted.items->key ^ KEY_SIGN
                                                   : NO_KEY;
}

/* Makes up to `steps` moves and entries. False once there is none left up to `until`. */
ALWAYS_INLINE bool advance_in(Network *network, unsigned levels, bool has_features, Ticks until,
                              int steps) {
    Key *tree = network->tree, *seconds = network->seconds, first = tree[1];
    Ticks entry = next_entry(network), now = 0;
    until = ticks_min(until, key_limit(levels) - 1);
    for (; steps > 0; steps--) {
        Key unlisted = first_unlisted(network, has_features), key = key_min(first, unlisted);
        Ticks back =
            has_features && network->returns.count ? network->returns.items->key : TICKS_NEVER;
        Ticks leaves = (Ticks)(key >> levels), enters = ticks_min(entry, back);
        if (UNLIKELY(ticks_min(leaves, enters) > until)) break;
        Customer *customer;
        NextHop *next_hop;
        if (leaves <= enters) {
            now = leaves;
            size_t origin = key & (((size_t)1 << levels) - 1);
            customer = first <= unlisted
                           ? depart(&network->places[origin], tree, seconds, levels, origin, &first)
                           : CONTAINER_OF(heap_remove(&network->unlisted, 0).node, Customer,
                                          among_unlisted);
            next_hop = has_features ? customer->next_hop : network->places[origin].next_hop;
            if (has_features && network->memberships) change_present(network, origin, -1);
            if (has_features && network->fears_ties &&
                UNLIKELY((Ticks)(key_min(first, first_unlisted(network, true)) >> levels) == now))
                network->attempt->needs_restart = true;
        } else {
            now = enters;
            uint32_t class_id = back <= entry ? take_return(network, entry)
                                              : network->classes[network->next_entry++];
            customer = enter(network, now, class_id);
            next_hop = network->entrances[has_features ? class_id : 0];
            entry = next_entry(network);
        }
        move(network, levels, has_features, now, customer, next_hop, &first);
    }
    tree[1] = first;
    network->now = ticks_max(network->now, now);
    return steps == 0;
}

ALWAYS_INLINE bool advance_with(Network *network, bool has_features, Ticks until, int steps) {
    switch (network->levels) {
    case 4: return advance_in(network, 4, has_features, until, steps);
    case 7: return advance_in(network, 7, has_features, until, steps);
    case 10: return advance_in(network, 10, has_features, until, steps);
    default: return advance_in(network, MOST_NETWORK_LEVELS, has_features, until, steps);
    }
}

static __attribute__((noinline)) bool advance_plain(Network *network, Ticks until, int steps) {
    return advance_with(network, false, until, steps);
}

static bool advance(Network *network, Ticks until, int steps) {
    return network->has_features ? advance_with(network, true, until, steps)
                                 : advance_plain(network, until, steps);
}

void network_run(Attempt *attempt) {
    enum { STEPS_PER_CHECK = 4096, MOST_STALLS = 64, FOLLOWING_STEPS = 16 };
    Network *network = open_network(attempt);
    Accumulator *accumulator = &attempt->accumulator;
    Ticks close = attempt_close(attempt);
    if (close >= key_limit(network->levels) && close < TICKS_FAR) attempt->needs_restart = true;
    /* A clock that stands still for long is left to the event engine, which tells why. */
    for (Ticks before = 0, stalls = 0;
         !attempt_has_failed(attempt) && advance(network, close, STEPS_PER_CHECK);
         before = network->now) {
        stalls = network->now == before ? stalls + 1 : 0;
        attempt->needs_restart |= stalls == MOST_STALLS;
        attempt_show_progress(attempt, network->now);
    }
    if (close == TICKS_FAR && next_entry(network) < TICKS_FAR) attempt->needs_restart = true;
    accumulator_flush(accumulator);

    /* A step is a departure and an arrival; or several arrivals, for one who overflows. */
    for (double steps = FOLLOWING_STEPS; network->due && !attempt_has_failed(attempt);
         steps += FOLLOWING_STEPS) {
        advance(network, TICKS_FAR, FOLLOWING_STEPS);
        attempt_check_following(attempt, 2 * steps + (double)network->overflows, network->now);
    }
    for (double steps = 0; !attempt_has_failed(attempt) && close < TICKS_FAR;
         steps += FOLLOWING_STEPS) {
        if (!gaps_await_arrival(accumulator, network->now, arrivals_class_is_active, attempt) ||
            !advance(network, TICKS_FAR, FOLLOWING_STEPS))
            break;
        attempt_check_following(attempt, steps / 2, close);
    }
}
