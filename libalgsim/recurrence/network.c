#include "recurrence/network.h"

#include "recurrence/arrivals.h"
#include "recurrence/eligibility.h"
#include "recurrence/queue.h"
#include "replication/gaps.h"

/* A departure's time above its centre's index: one comparison orders moves as the language does. */
typedef uint64_t Key;
#define NO_KEY UINT64_MAX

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
    uint32_t class_id;
    uint32_t member; /* from 1, counting through all the populations; 0 for an open source's */
} Customer;

typedef struct Place {
    Departure departures;
    NextHop *next_hop; /* of the first class's served */
    Queue queue;
    NextHop **hops;                     /* by class: for the served, then the lost */
    int64_t present, servers, capacity; /* for menor_fila */
} Place;

typedef struct Network {
    Attempt *attempt;
    Place *places;
    Key *tree;         /* a tournament of each centre's first departure; tree[1] wins */
    Key *seconds;      /* each centre's second departure, so that the tree waits for no customer */
    unsigned levels;   /* below the root, which is also the number of bits of an index */
    bool has_features; /* anything but one open source, and centres that serve everybody */
    bool fears_ties;   /* moves of one instant would need the event engine's care */

    /* When each member of a population next enters, above its number: a tree like that of centres.
     */
    Key *returns;
    size_t member_count, return_leaves;
    uint32_t *member_classes;
    Stream *pauses; /* by class */
    const Memberships *memberships;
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
    place->servers = centre_server_count(centre);
    place->capacity = centre_place_count(centre);
    place->present = 0;
    if (network->memberships) change_present(network, index, 0);

    bool is_plain = !(place->queue.features & ~(unsigned)WITH_SERVERS);
    network->has_features |= !is_plain;
    NextHop **hop = place->hops =
        arena_raw(attempt->arena, centre->visits.count * 2, sizeof(NextHop *));
    LIST_EACH (visit, centre->visits) {
        for (Fate fate = 0; fate <= (is_plain ? FATE_SERVED : FATE_LOST); fate++) {
            const Target *target = attempt_target(&centre->edges[fate], visit->class_id);
            *hop++ = open_hop(attempt, target, fate);
            bool may_return = target && (target->kind == TARGET_SELECTOR ||
                                         (target->kind == TARGET_CENTRE && target->index == index));
            network->fears_ties |=
                (may_return && place->capacity < INT64_MAX) || (target && network->memberships);
        }
    }
    place->next_hop = place->hops[0];
}

ALWAYS_INLINE Key key_min(Key a, Key b) { return a < b ? a : b; }

/* The first time that a key cannot hold. */
ALWAYS_INLINE Ticks key_limit(unsigned levels) { return (Ticks)(NO_KEY >> levels); }

ALWAYS_INLINE void set_return(Network *network, uint32_t member, Key key) {
    Key *tree = network->returns;
    for (size_t at = network->return_leaves + member; at > 1; at /= 2) {
        tree[at] = key;
        key = key_min(key, tree[at ^ 1]);
    }
    tree[1] = key;
}

ALWAYS_INLINE void pause_member(Network *network, uint32_t member, Ticks now) {
    Ticks back = now + stream_next(&network->pauses[network->member_classes[member]]).integer;
    network->attempt->needs_restart |= back >= key_limit(MOST_NETWORK_LEVELS);
    set_return(network, member, (Key)back << MOST_NETWORK_LEVELS | member);
}

static Key *new_tree(Arena *arena, size_t leaves) {
    return memset(arena_raw(arena, 2 * leaves, sizeof(Key)), 0xff, 2 * leaves * sizeof(Key));
}

static void open_sources(Network *network) {
    Attempt *attempt = network->attempt;
    const Model *model = attempt->model;
    network->member_count = (size_t)eligibility_members(model);
    network->has_features |= network->member_count > 0;
    for (network->return_leaves = 1; network->return_leaves <= network->member_count;)
        network->return_leaves *= 2;
    network->returns = new_tree(attempt->arena, network->return_leaves);
    network->member_classes = arena_raw(attempt->arena, network->return_leaves, sizeof(uint32_t));
    network->entrances = arena_raw(attempt->arena, model->classes.count, sizeof(NextHop *));
    network->pauses = arena_raw(attempt->arena, model->classes.count, sizeof(Stream));
    for (uint32_t i = 0, member = 0; i < model->classes.count; i++) {
        const Source *source = &model->sources.items[model->classes.items[i].source];
        network->entrances[i] = open_hop(attempt, attempt_entrance(model, i), FATE_LOST);
        if (!source->closed) continue;
        attempt_open_pauses(attempt, &network->pauses[i], source);
        for (int left = (int)source->property[ALGSIM_PROPERTY_SIZE]->number; left > 0; left--) {
            network->member_classes[++member] = i;
            pause_member(network, member, 0);
        }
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
    network->tree = new_tree(attempt->arena, (size_t)1 << network->levels);
    network->seconds = new_tree(attempt->arena, count / 2 + 1);
    return network;
}

ALWAYS_INLINE Key key_of(const Link *departure) { return ((const Departure *)departure)->key; }

/* Too large for the cache, so each visit fetches what the centre's next will need. */
ALWAYS_INLINE bool is_large(unsigned levels) { return levels >= 10; }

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
ALWAYS_INLINE void list_departure(Network *network, unsigned levels, Place *place, size_t centre,
                                  bool may_overtake, Customer *customer, Key key, Key *first) {
    Link *head = &place->departures.link, *ahead = head->previous, *behind = head;
    if (may_overtake) {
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

ALWAYS_INLINE NextHop *hop_of(Place *place, const Customer *customer, Fate fate) {
    Queue *queue = &place->queue;
    return place
        ->hops[2 * (queue_class(queue, customer->class_id, queue->features) - queue->classes) +
               fate];
}

/* False where the customer was lost there. */
ALWAYS_INLINE bool arrive_with(Network *network, unsigned levels, bool has_features, Place *place,
                               size_t centre, Ticks now, Customer *customer, Key *first,
                               unsigned features) {
    Queue *queue = &place->queue;
    ClassAtQueue *visits = queue_class(queue, customer->class_id, features);
    Stay stay = queue_step(queue, visits, now, features);
    if (UNLIKELY((uint64_t)stay.departure >= (uint64_t)key_limit(levels))) {
        network->attempt->needs_restart = true;
        stay.start = stay.departure = key_limit(levels) - 1;
    }
    queue_record(visits, now, stay, stay.departure, 0);
    customer->waited += stay.start - now;
    if (is_large(levels)) prefetch_next_arrival(visits);
    if (has_features && stay.fate == FATE_LOST) {
        network->overflows += now > attempt_close(network->attempt);
        return false;
    }
    if (has_features && network->memberships) change_present(network, centre, 1);
    list_departure(network, levels, place, centre, features & WITH_SERVERS, customer,
                   (Key)stay.departure << levels | centre, first);
    return true;
}

ALWAYS_INLINE bool arrive(Network *network, unsigned levels, bool has_features, size_t centre,
                          Ticks now, Customer *customer, Key *first) {
    Place *place = &network->places[centre];
    unsigned features = place->queue.features;
    if (LIKELY(!features))
        return arrive_with(network, levels, has_features, place, centre, now, customer, first, 0);
    features = has_features ? features & (WITH_SERVERS | WITH_RING | WITH_PLACES | WITH_CLASSES)
                            : WITH_SERVERS;
    return arrive_with(network, levels, has_features, place, centre, now, customer, first,
                       features);
}

/* When an open source next sends somebody; TICKS_FAR if none ever will. */
ALWAYS_INLINE Ticks next_entry(Network *network) {
    if (UNLIKELY(network->next_entry == network->entry_count)) {
        Attempt *attempt = network->attempt;
        if (attempt->arrivals->ended) return TICKS_FAR;
        network->next_entry = 0;
        network->entry_count = arrivals_next(attempt->arrivals, attempt_close(attempt),
                                             network->entries, network->classes);
        if (network->present + (int64_t)(network->entry_count + network->member_count) >
            attempt->run->max_present)
            attempt->needs_restart = true;
        if (!network->entry_count) return TICKS_FAR;
    }
    return network->entries[network->next_entry];
}

/* Entries of one instant go in the order scheduled, which is not kept for a population. */
ALWAYS_INLINE uint32_t take_return(Network *network, Ticks now, Ticks entry) {
    uint32_t member = network->returns[1] % (1 << MOST_NETWORK_LEVELS);
    set_return(network, member, NO_KEY);
    if (network->attempt->model->sources.count > 1 &&
        (now == entry || now == (Ticks)(network->returns[1] >> MOST_NETWORK_LEVELS)))
        network->attempt->needs_restart = true;
    return member;
}

ALWAYS_INLINE Customer *enter(Network *network, Ticks now, uint32_t class_id, uint32_t member) {
    Customer *customer = pool_take(&network->customers, network->attempt->arena, sizeof *customer);
    customer->entry = now;
    customer->waited = 0;
    customer->class_id = class_id;
    customer->member = member;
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
    if (has_features && customer->member) pause_member(network, customer->member, now);
    pool_return(&network->customers, customer);
}

ALWAYS_INLINE void move(Network *network, unsigned levels, bool has_features, Ticks now,
                        Customer *customer, NextHop *next_hop, Key *first) {
    enum { MOST_OVERFLOWS = 1 << 16 };
    for (int overflows = 0;; overflows++) {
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
        next_hop = hop_of(&network->places[destination], customer, FATE_LOST);
    }
}

/* Makes up to `steps` moves and entries. False once there is none left up to `until`. */
ALWAYS_INLINE bool advance_in(Network *network, unsigned levels, bool has_features, Ticks until,
                              int steps) {
    Key *tree = network->tree, *seconds = network->seconds, first = tree[1];
    Ticks entry = next_entry(network), now = 0;
    until = ticks_min(until, key_limit(levels) - 1);
    for (; steps > 0; steps--) {
        Key returning = has_features ? network->returns[1] : NO_KEY;
        Ticks back = returning == NO_KEY ? TICKS_NEVER : (Ticks)(returning >> MOST_NETWORK_LEVELS);
        Ticks leaves = (Ticks)(first >> levels),
              enters = has_features ? ticks_min(entry, back) : entry;
        if (UNLIKELY(ticks_min(leaves, enters) > until)) break;
        Customer *customer;
        NextHop *next_hop;
        if (leaves <= enters) {
            now = leaves;
            size_t origin = first & (((size_t)1 << levels) - 1);
            Place *place = &network->places[origin];
            customer = depart(place, tree, seconds, levels, origin, &first);
            next_hop = has_features && place->queue.features & WITH_CLASSES
                           ? hop_of(place, customer, FATE_SERVED)
                           : place->next_hop;
            if (has_features && network->memberships) change_present(network, origin, -1);
            if (has_features && network->fears_ties && UNLIKELY((Ticks)(first >> levels) == now))
                network->attempt->needs_restart = true;
        } else {
            now = enters;
            uint32_t member = back <= entry ? take_return(network, now, entry) : 0;
            uint32_t class_id =
                member ? network->member_classes[member] : network->classes[network->next_entry++];
            customer = enter(network, now, class_id, member);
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
