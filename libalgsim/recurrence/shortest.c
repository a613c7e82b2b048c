/* menor_fila in the pipeline, among a few centres that nobody else sends to. A FIFO member's
 * pending departures give its length, and any other is asked. */
#include "recurrence/node.h"

/* A ring of rising times, with TICKS_NEVER at its tail. */
typedef struct MemberQueue {
    Ticks *departures;
    size_t head, tail, mask;
    int64_t servers, capacity;
    Node *node;
} MemberQueue;

typedef struct MemberQueues {
    SelectorState *selector;
    bool are_asked; /* none is FIFO */
    MemberQueue items[MOST_SCANNED_MEMBERS];
    /* By member, and past the last the highest possible. */
    int64_t loads[MOST_SCANNED_MEMBERS];
    Ticks next_departures[MOST_SCANNED_MEMBERS];
} MemberQueues;

static void grow(MemberQueue *member, Arena *arena) {
    size_t mask = member->mask ? 2 * member->mask + 1 : 15;
    Ticks *departures = arena_raw(arena, mask + 1, sizeof(Ticks));
    for (size_t i = member->head; i < member->tail; i++)
        departures[i & mask] = member->departures[i & member->mask];
    departures[member->tail & mask] = TICKS_NEVER;
    member->departures = departures;
    member->mask = mask;
}

ALWAYS_INLINE void note_change(MemberQueues *members, size_t index, Ticks now, bool is_asked) {
    const MemberQueue *member = &members->items[index];
    Presence presence = is_asked ? member->node->method->presence(member->node, now)
                                 : (Presence){(int64_t)(member->tail - member->head),
                                              member->departures[member->head & member->mask]};
    int64_t present = presence.present;
    members->loads[index] = selector_load(present, member->servers, present >= member->capacity);
    members->next_departures[index] = presence.next_departure;
}

static bool can_be_asked(const Node *member) {
    return member->method == &sharing_method ||
           (member->method == &priority_method && member->queue->centre->servers == 1 &&
            !member->queue->centre->has_patience);
}

bool shortest_open(Node *node, Attempt *attempt, const Target *selector) {
    MemberQueues *members = node->state = NEW(attempt->arena, MemberQueues);
    members->selector = &attempt->selectors[selector->index];
    for (size_t i = 0; i < selector->options.count; i++) {
        Node *member = &node->nodes[selector->options.items[i].target->destination];
        const Centre *centre = member->queue->centre;
        for (size_t j = 0; j < i; j++)
            if (members->items[j].node == member) return false;
        if (i == 0) members->are_asked = member->method != &fifo_method;
        if (!(members->are_asked ? can_be_asked(member) : member->method == &fifo_method) ||
            member->input_count > 1 || member->queue->shifts || member->queue->failures ||
            centre->can_be_blocked)
            return false;
        members->items[i] = (MemberQueue){.servers = centre_server_count(centre),
                                          .capacity = centre_place_count(centre),
                                          .node = member};
        member->is_member = true;
        grow(&members->items[i], attempt->arena);
        note_change(members, i, 0, false);
    }
    for (size_t i = selector->options.count; i < MOST_SCANNED_MEMBERS; i++)
        members->loads[i] = members->next_departures[i] = INT64_MAX;
    return true;
}

ALWAYS_INLINE void add_departure(MemberQueue *member, Arena *arena, Ticks departure,
                                 bool may_overtake) {
    if (UNLIKELY(member->tail - member->head == member->mask)) grow(member, arena);
    Ticks *ring = member->departures;
    size_t at = member->tail++, mask = member->mask;
    for (; may_overtake && at > member->head && ring[(at - 1) & mask] > departure; at--)
        ring[at & mask] = ring[(at - 1) & mask];
    ring[at & mask] = departure;
    ring[member->tail & mask] = TICKS_NEVER;
}

ALWAYS_INLINE void pass_departures(MemberQueues *members, size_t width, Ticks now, bool are_asked) {
    uint64_t due = 0;
#pragma GCC unroll 16
    for (size_t i = width; i-- > 0;) due = 2 * due + (members->next_departures[i] <= now);
    while (due) {
        unsigned index = (unsigned)__builtin_ctzll(due);
        members->items[index].head++;
        note_change(members, index, now, are_asked);
        due ^= (uint64_t)(members->next_departures[index] > now) << index;
    }
}

ALWAYS_INLINE void join(MemberQueue *member, Transit transit, unsigned features) {
    Node *node = member->node;
    ClassAtQueue *visits = queue_class(node->queue, transit.class_id, features);
    Stay stay = queue_step(node->queue, visits, transit.time, features);
    queue_record(visits, transit.time, stay, stay.departure, 0);
    if (stay.fate != FATE_LOST)
        add_departure(member, node->queue->attempt->arena, stay.departure,
                      features & ~(unsigned)WITH_CLASSES);
    node_send(node, visits, transit, stay, node->order++);
}

ALWAYS_INLINE void give(Node *member, const Customers *all, size_t i) {
    Customers one = {
        all->time + i, all->entry + i, all->waited + i, NULL, all->order + i, all->class_id + i, 1};
    if (UNLIKELY(*one.time > attempt_close(member->queue->attempt)))
        node_note_late_arrivals(member, &one);
    member->method->take(member, &one);
}

ALWAYS_INLINE void take_among(MemberQueues *members, size_t width, const Customers customers,
                              bool are_asked) {
    for (size_t i = 0; i < customers.count; i++) {
        pass_departures(members, width, customers.time[i], are_asked);
        size_t index = selector_pick_least(members->selector, members->loads, width);
        MemberQueue *member = &members->items[index];
        unsigned features = member->node->queue->features;
        if (are_asked)
            give(member->node, &customers, i);
        else if (!features)
            join(member, customers_at(&customers, i), 0);
        else if (features == WITH_SERVERS)
            join(member, customers_at(&customers, i), WITH_SERVERS);
        else
            join(member, customers_at(&customers, i), features);
        note_change(members, index, customers.time[i], are_asked);
    }
}

ALWAYS_INLINE void take_with(MemberQueues *members, const Customers *customers, bool are_asked) {
    switch ((members->selector->count + 3) / 4) {
    case 1: take_among(members, 4, *customers, are_asked); break;
    case 2: take_among(members, 8, *customers, are_asked); break;
    case 3: take_among(members, 12, *customers, are_asked); break;
    case 4: take_among(members, 16, *customers, are_asked); break;
    default: take_among(members, members->selector->count, *customers, are_asked);
    }
}

static Node *take(Node *node, Customers *customers) {
    MemberQueues *members = node->state;
    if (members->are_asked)
        take_with(members, customers, true);
    else
        take_with(members, customers, false);
    return NULL;
}

static Ticks catch_up(Node *node, Ticks until) {
    (void)node;
    return until;
}

const Method shortest_method = {take, catch_up, NULL};
