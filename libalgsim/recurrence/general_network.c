/* Loops, populations and menor_fila, among FIFO centres with any features and centres under
 * processor sharing. Each customer's next move is in one MoveList, and a tie there is left to the
 * event engine. */
#include "recurrence/move_list.h"
#include "recurrence/network_state.h"
#include "recurrence/shared_centre.h"
#include "replication/gaps.h"

typedef enum Whereabouts {
    AT_QUEUE,
    PAUSING,
    AT_SHARED_CENTRE /* no customer, but a stand-in for whichever ends there next */
} Whereabouts;

typedef struct NetworkCustomer {
    Trip trip;
    NextHop *next_hop;
    struct ClassAtNetworkCentre *places; /* its class's, by centre */
    struct NetworkCentre *place;         /* where it is */
    Whereabouts whereabouts;
    uint32_t class_id;
    Ticks pause; /* its next; -1 for an open source's */
    Sharer sharer;
} NetworkCustomer;

typedef struct NetworkCentre {
    Queue queue;
    SharedCentre *shared;               /* or NULL */
    size_t leaf;                        /* of its next end, in the MoveList */
    const Memberships *memberships;     /* NULL where no menor_fila compares it */
    int64_t present, servers, capacity; /* for those */
} NetworkCentre;

typedef struct ClassAtNetworkCentre {
    NetworkCentre *place;
    ClassAtQueue *visits;
    NextHop *hops[ALGSIM_OUTLET_COUNT];
    unsigned features;
    /* By outlet: the way out of the network, where that is certain and nobody would see it taken,
     * so that it needs no move. Otherwise 0. */
    Destination exits[ALGSIM_OUTLET_COUNT];
} ClassAtNetworkCentre;
enum { WITH_SHARING = WITH_FAILURES << 1 };

typedef struct GeneralNetwork {
    Network network;
    MoveList moves;
    ClassAtNetworkCentre **places; /* by class, then centre */
    Stream *pauses;                /* by class */
} GeneralNetwork;

ALWAYS_INLINE void change_present(NetworkCentre *place, int64_t change) {
    if (LIKELY(!place->memberships)) return;
    int64_t present = place->present += change;
    selectors_set_load(place->memberships,
                       selector_load(present, place->servers, present >= place->capacity));
}

ALWAYS_INLINE void add_move(GeneralNetwork *general, Ticks time, NetworkCustomer *customer) {
    Attempt *attempt = general->network.attempt;
    if (UNLIKELY(!move_list_add(&general->moves, attempt->arena, time, customer)))
        attempt->needs_restart = true;
}

ALWAYS_INLINE void pause_member(GeneralNetwork *general, NetworkCustomer *member, Ticks now) {
    member->whereabouts = PAUSING;
    add_move(general, ticks_plus(now, member->pause), member);
}

ALWAYS_INLINE void leave(GeneralNetwork *general, NetworkCustomer *customer, Destination exit,
                         Ticks now) {
    Network *network = &general->network;
    if (UNLIKELY(now > network->close) && customer->trip.entry <= network->close)
        network->last_exit = ticks_max(network->last_exit, now);
    network_end_trip(network, customer->trip, customer->class_id, exit, now);
    if (customer->pause >= 0)
        pause_member(general, customer, now);
    else
        pool_return(&network->customers, customer);
}

/* This and the next are false where the customer is lost. */
ALWAYS_INLINE bool join_queue(GeneralNetwork *general, const ClassAtNetworkCentre *at,
                              NetworkCustomer *customer, Ticks now, unsigned features) {
    Stay stay = queue_step(&at->place->queue, at->visits, now, features | WITH_CLASSES);
    queue_record(at->visits, now, stay, stay.departure, 0);
    if (stay.fate == FATE_LOST) return false;
    customer->trip.waited = ticks_plus(customer->trip.waited, ticks_minus(stay.start, now));
    if (at->exits[stay.fate]) {
        leave(general, customer, at->exits[stay.fate], stay.departure);
        return true;
    }
    customer->whereabouts = AT_QUEUE;
    customer->next_hop = at->hops[stay.fate];
    add_move(general, stay.departure, customer);
    change_present(customer->place = at->place, 1);
    return true;
}

ALWAYS_INLINE bool join_sharers(GeneralNetwork *general, const ClassAtNetworkCentre *at,
                                NetworkCustomer *customer, Ticks now) {
    NetworkCentre *place = at->place;
    if (UNLIKELY(now > general->network.close))
        gaps_note_arrival(&at->visits->recorder, general->network.attempt->accumulator.window.batch,
                          now);
    if (!shared_centre_join(place->shared, at->visits, &customer->sharer, now)) return false;
    customer->next_hop = at->hops[FATE_SERVED];
    move_list_settle(&general->moves);
    move_list_retime(&general->moves, place->leaf, place->shared->next_end);
    change_present(place, 1);
    return true;
}

ALWAYS_INLINE bool arrive(GeneralNetwork *general, const ClassAtNetworkCentre *at,
                          NetworkCustomer *customer, Ticks now) {
    if (!at->features) return join_queue(general, at, customer, now, 0);
    if (at->features & WITH_SHARING) return join_sharers(general, at, customer, now);
    if (at->features == WITH_SERVERS) return join_queue(general, at, customer, now, WITH_SERVERS);
    return join_queue(general, at, customer, now, at->features);
}

ALWAYS_INLINE void move(GeneralNetwork *general, NetworkCustomer *customer, NextHop *next_hop,
                        Ticks now) {
    enum { MOST_OVERFLOWS = 1 << 16 }; /* so many are most likely a loop */
    Network *network = &general->network;
    for (int overflows = 0; overflows < MOST_OVERFLOWS; overflows++) {
        Destination to = network_follow(network, next_hop);
        if (to < 0) {
            leave(general, customer, to, now);
            return;
        }
        if (LIKELY(arrive(general, &customer->places[to], customer, now))) return;
        if (network->attempt->needs_restart) return;
        next_hop = customer->places[to].hops[FATE_LOST];
        network->overflows += now > network->close;
    }
    network->attempt->needs_restart = true;
}

ALWAYS_INLINE NetworkCustomer *new_customer(GeneralNetwork *general, uint32_t class_id,
                                            Ticks pause) {
    NetworkCustomer *customer =
        pool_take(&general->network.customers, general->network.attempt->arena, sizeof *customer);
    customer->places = general->places[class_id];
    customer->class_id = class_id;
    customer->pause = pause;
    return customer;
}

ALWAYS_INLINE void enter(Network *network, NetworkCustomer *customer, Ticks now) {
    customer->trip = network_begin_trip(network, now);
    customer->next_hop = network->entrances[customer->class_id];
}

ALWAYS_INLINE NetworkCustomer *take_move(GeneralNetwork *general, Ticks now) {
    NetworkCustomer *customer = move_list_first(&general->moves);
    if (customer->whereabouts == PAUSING) {
        move_list_take(&general->moves);
        customer->pause = stream_next(&general->pauses[customer->class_id]).integer;
        enter(&general->network, customer, now);
        return customer;
    }
    NetworkCentre *place = customer->place;
    if (customer->whereabouts == AT_QUEUE) {
        move_list_take(&general->moves);
    } else {
        Stay stay;
        customer = CONTAINER_OF(shared_centre_end(place->shared, &stay), NetworkCustomer, sharer);
        customer->trip.waited += stay.start - customer->sharer.arrival;
        move_list_retime(&general->moves, place->leaf, place->shared->next_end);
    }
    change_present(place, -1);
    return customer;
}

/* After a step, where the next move is in the same instant. A member's return may follow a move, or
 * another return of its population, or of any as the run starts. */
static __attribute__((noinline)) void check_tie(GeneralNetwork *general, bool was_entry,
                                                Ticks now) {
    Attempt *attempt = general->network.attempt;
    const NetworkCustomer *next = move_list_first(&general->moves);
    if (next->whereabouts != PAUSING || now == network_next_entry(&general->network) ||
        (was_entry && now > 0 && attempt->model->sources.count > 1))
        attempt->needs_restart = true;
}

static bool advance(Network *network, Ticks until, int steps) {
    GeneralNetwork *general = CONTAINER_OF(network, GeneralNetwork, network);
    Ticks entry = network_next_entry(network), next = move_list_time(&general->moves);
    until = ticks_min(until, network->limit - 1);
    for (; steps > 0 && LIKELY(ticks_min(next, entry) <= until); steps--) {
        Ticks now = network->now = ticks_min(next, entry);
        int64_t entered = network->entered;
        NetworkCustomer *customer;
        if (next < entry) {
            customer = take_move(general, now);
        } else {
            if (UNLIKELY(next == entry)) network->attempt->needs_restart = true;
            customer = new_customer(general, network->classes[network->next_entry++], -1);
            enter(network, customer, now);
            entry = network_next_entry(network);
        }
        move(general, customer, customer->next_hop, now);
        move_list_settle(&general->moves);
        next = move_list_time(&general->moves);
        if (UNLIKELY(next == now)) check_tie(general, network->entered > entered, now);
    }
    return steps == 0;
}

static void open_sharing(GeneralNetwork *general, NetworkCentre *place) {
    Attempt *attempt = general->network.attempt;
    NetworkCustomer *next_to_end = NEW(attempt->arena, NetworkCustomer);
    *next_to_end = (NetworkCustomer){.place = place, .whereabouts = AT_SHARED_CENTRE};
    place->shared = shared_centre_new(&place->queue);
    add_move(general, 0, next_to_end);
    if (attempt->needs_restart) return;
    place->leaf = move_list_leaf(&general->moves);
    move_list_retime(&general->moves, place->leaf, TICKS_NEVER);
}

static void open_place(GeneralNetwork *general, size_t index, const Memberships *memberships) {
    Attempt *attempt = general->network.attempt;
    const Centre *centre = &attempt->model->centres.items[index];
    NetworkCentre *place = NEW(attempt->arena, NetworkCentre);
    queue_open(&place->queue, attempt, centre);
    place->memberships = memberships && memberships[index].count ? &memberships[index] : NULL;
    place->servers = centre_server_count(centre);
    place->capacity = centre_place_count(centre);
    change_present(place, 0);
    if (centre->discipline == ALGSIM_DISCIPLINE_PS) open_sharing(general, place);
    for (size_t i = 0; i < centre->visits.count; i++) {
        size_t class_id = centre->visits.items[i].class_id;
        ClassAtNetworkCentre *at = &general->places[class_id][index];
        *at = (ClassAtNetworkCentre){place, &place->queue.classes[i],
                                     .features = place->shared ? WITH_SHARING
                                                               : place->queue.features &
                                                                     ~(unsigned)WITH_CLASSES};
        for (Fate fate = 0; fate < FATE_UNFINISHED; fate++) {
            const NextHop *hop = at->hops[fate] =
                network_open_hop(attempt, attempt_target(&centre->edges[fate], class_id), fate);
            if (!hop->step && hop->fixed < 0 && !place->memberships) at->exits[fate] = hop->fixed;
        }
    }
}

static void open_population(GeneralNetwork *general, const Source *source) {
    uint32_t class_id = (uint32_t)source->first_class;
    Stream *pauses = &general->pauses[class_id];
    attempt_open_pauses(general->network.attempt, pauses, source);
    for (int left = (int)source->property[ALGSIM_PROPERTY_SIZE]->number; left > 0; left--) {
        pause_member(general, new_customer(general, class_id, stream_next(pauses).integer), 0);
        general->network.members++;
    }
}

Network *general_network_open(Attempt *attempt) {
    const Model *model = attempt->model;
    GeneralNetwork *general = NEW(attempt->arena, GeneralNetwork);
    network_init(&general->network, attempt);
    general->network.advance = advance;
    general->network.limit = key_limit(MOST_NETWORK_LEVELS);
    general->network.moves_per_step = 3;
    general->moves = MOVE_LIST_EMPTY;
    general->pauses = arena_raw(attempt->arena, model->classes.count, sizeof(Stream));
    general->places =
        arena_raw(attempt->arena, model->classes.count, sizeof(ClassAtNetworkCentre *));
    for (size_t i = 0; i < model->classes.count; i++)
        general->places[i] =
            arena_raw(attempt->arena, model->centres.count, sizeof(ClassAtNetworkCentre));
    const Memberships *memberships =
        selectors_memberships(attempt->selectors, attempt->arena, model);
    for (size_t i = 0; i < model->centres.count; i++)
        if (model->centres.items[i].visits.count) open_place(general, i, memberships);
    LIST_EACH (source, model->sources)
        if (source->closed) open_population(general, source);
    return &general->network;
}
