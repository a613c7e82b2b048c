/* menor_fila in the pipeline, among a few centres that nobody else sends to. A FIFO member's
 * pending departures give its length, and any other is asked. */
#include "recurrence/node.h"

#include <math.h>

/* So many of a member's departures are looked at for each arrival, without a branch. */
enum { LOOKED_AT = 3 };

/* Its pending departures rise from `head` to `tail`, and LOOKED_AT that never come follow. */
typedef struct MemberQueue {
    Ticks *head, *tail, *first, *last;
    int64_t servers, capacity;
    Node *node;
    Ticks next_departure; /* of one that is asked */
} MemberQueue;

typedef struct MemberQueues {
    MemberQueue items[MOST_SCANNED_MEMBERS];
    int64_t loads[MOST_SCANNED_MEMBERS]; /* past the last member, the highest possible */
    SelectorState *selector;
    size_t count;
    bool are_asked; /* none is FIFO */
    bool are_alike; /* in their servers, and with no capacity */
} MemberQueues;

static void make_room(MemberQueue *member, Arena *arena, size_t more) {
    size_t count = (size_t)(member->tail - member->head);
    if (more <= (size_t)(member->last - member->tail)) return;
    if ((size_t)(member->last - member->first) < 2 * count + more) {
        member->first = arena_raw(arena, 2 * (count + more) + LOOKED_AT, sizeof(Ticks));
        member->last = member->first + 2 * (count + more);
    }
    if (count) memmove(member->first, member->head, count * sizeof(Ticks));
    member->head = member->first;
    member->tail = member->first + count;
    for (size_t i = 0; i < LOOKED_AT; i++) member->tail[i] = TICKS_NEVER;
}

ALWAYS_INLINE int64_t load_of(const MemberQueue *member, int64_t present) {
    return selector_load(present, member->servers, present >= member->capacity);
}

static bool can_be_asked(const Node *member) {
    return member->method == &sharing_method ||
           (member->method == &priority_method && member->queue->centre->servers == 1 &&
            !member->queue->centre->has_patience);
}

bool shortest_open(Node *node, Attempt *attempt, const Target *selector) {
    MemberQueues *members = node->state = NEW(attempt->arena, MemberQueues);
    members->selector = &attempt->selectors[selector->index];
    members->count = selector->options.count;
    members->are_alike = true;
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
                                          .node = member,
                                          .next_departure = TICKS_NEVER};
        members->loads[i] = load_of(&members->items[i], 0);
        members->are_alike &=
            centre->capacity == INFINITY && members->items[i].servers == members->items->servers;
        member->is_member = true;
    }
    for (size_t i = selector->options.count; i < MOST_SCANNED_MEMBERS; i++)
        members->loads[i] = INT64_MAX;
    return true;
}

ALWAYS_INLINE void add_departure(MemberQueue *member, Ticks departure, bool may_overtake) {
    Ticks *at = member->tail++;
    at[LOOKED_AT] = TICKS_NEVER;
    for (; may_overtake && at > member->head && at[-1] > departure; at--) *at = at[-1];
    *at = departure;
}

ALWAYS_INLINE void pass_departures(MemberQueues *members, size_t width, Ticks now, bool are_alike) {
#pragma GCC unroll 16
    for (size_t i = 0; i < width; i++) {
        if (i + 3 >= width && i == members->count) break;
        MemberQueue *member = &members->items[i];
        Ticks *head = member->head;
        while (UNLIKELY(head[LOOKED_AT - 1] <= now)) head += LOOKED_AT;
        member->head = head += (size_t)((uint64_t)head[0] < (uint64_t)now + 1) +
                               ((uint64_t)head[1] < (uint64_t)now + 1);
        members->loads[i] = are_alike ? member->tail - head : load_of(member, member->tail - head);
    }
}

ALWAYS_INLINE void ask(MemberQueues *members, size_t index, Ticks now) {
    MemberQueue *member = &members->items[index];
    Presence presence = member->node->method->presence(member->node, now);
    members->loads[index] = load_of(member, presence.present);
    member->next_departure = presence.next_departure;
}

ALWAYS_INLINE void ask_those_due(MemberQueues *members, size_t count, Ticks now) {
    uint64_t due = 0;
    for (size_t i = count; i-- > 0;) due = 2 * due + (members->items[i].next_departure <= now);
    for (; due; due &= due - 1) ask(members, (size_t)__builtin_ctzll(due), now);
}

/* Returns when the customer leaves. */
ALWAYS_INLINE Ticks join(MemberQueue *member, Transit transit, unsigned features) {
    Node *node = member->node;
    ClassAtQueue *visits = queue_class(node->queue, transit.class_id, features);
    Stay stay = queue_step(node->queue, visits, transit.time, features);
    if (stay.fate != FATE_LOST)
        add_departure(member, stay.departure, features & ~(unsigned)WITH_CLASSES);
    queue_record(visits, transit.time, stay, stay.departure, 0);
    node_send(node, visits, transit, stay, node->order++);
    return stay.departure;
}

ALWAYS_INLINE void give(Node *member, const Customers *all, size_t i) {
    Customers one = {
        all->time + i, all->entry + i, all->waited + i, NULL, all->order + i, all->class_id + i, 1};
    if (UNLIKELY(*one.time > attempt_close(member->queue->attempt)))
        node_note_late_arrivals(member, &one);
    member->method->take(member, &one);
}

ALWAYS_INLINE void take_by_asking(MemberQueues *members, size_t width, const Customers in) {
    for (size_t i = 0; i < in.count; i++) {
        ask_those_due(members, members->count, in.time[i]);
        size_t index = selector_pick_least(members->selector, members->loads, width);
        give(members->items[index].node, &in, i);
        ask(members, index, in.time[i]);
    }
}

/* The loads that the next customer will find are worked out before this one joins, and then
 * corrected by a branch, so that the next choice need not wait for this stay. */
ALWAYS_INLINE void take_by_departures(MemberQueues *members, size_t width, const Customers in,
                                      bool are_alike) {
    pass_departures(members, width, in.time[0], are_alike);
    for (size_t i = 0; i < in.count; i++) {
        size_t index = selector_pick_least(members->selector, members->loads, width);
        Ticks next = in.time[i + (i + 1 < in.count)];
        pass_departures(members, width, next, are_alike);
        MemberQueue *member = &members->items[index];
        int64_t present = member->tail - member->head + 1;
        unsigned features = member->node->queue->features;
        Ticks departure = !features ? join(member, customers_at(&in, i), 0)
                          : features == WITH_SERVERS
                              ? join(member, customers_at(&in, i), WITH_SERVERS)
                              : join(member, customers_at(&in, i), features);
        if (LIKELY(departure > next))
            members->loads[index] = are_alike ? present : load_of(member, present);
    }
}

ALWAYS_INLINE void take_among(MemberQueues *members, size_t width, const Customers *customers) {
    if (members->are_asked)
        take_by_asking(members, width, *customers);
    else if (members->are_alike)
        take_by_departures(members, width, *customers, true);
    else
        take_by_departures(members, width, *customers, false);
}

static Node *take(Node *node, Customers *customers) {
    MemberQueues *members = node->state;
    for (size_t i = 0; !members->are_asked && i < members->count; i++)
        make_room(&members->items[i], members->items[i].node->queue->attempt->arena,
                  customers->count);
    switch ((members->count + 3) / 4) {
    case 1: take_among(members, 4, customers); break;
    case 2: take_among(members, 8, customers); break;
    case 3: take_among(members, 12, customers); break;
    case 4: take_among(members, 16, customers); break;
    default: take_among(members, members->count, customers);
    }
    return NULL;
}

static Ticks catch_up(Node *node, Ticks until) {
    (void)node;
    return until;
}

const Method shortest_method = {take, catch_up, NULL};
