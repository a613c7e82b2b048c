/* A place in the pipeline, and what its kinds of centre have in common. */
#ifndef RECURRENCE_NODE_H
#define RECURRENCE_NODE_H

#include "recurrence/inbox.h"
#include "recurrence/queue.h"

/* Customers in the order that they reach a place, with a column for each field of a Transit. Only
 * the columns that the model needs are filled. */
typedef struct Customers {
    Ticks *time, *entry, *waited;
    Ticks *spare; /* a column that may change places with `time` */
    uint64_t *order;
    uint32_t *class_id;
    size_t count; /* at most BLOCK */
} Customers;

typedef struct Node Node;

typedef struct Presence {
    int64_t present;
    Ticks next_departure; /* if nobody arrives; TICKS_NEVER for none */
} Presence;

/* How a kind of node takes customers. */
typedef struct Method {
    /* Returns the node that the same customers, with their columns updated, go straight on to, if
     * any. */
    Node *(*take)(Node *node, Customers *customers);
    /* Given that all arrivals before `until` have been taken. Returns the time before which all
     * departures have been sent. */
    Ticks (*catch_up)(Node *node, Ticks until);
    /* For a member of a menor_fila, given that all arrivals so far have been taken; or NULL. */
    Presence (*presence)(Node *node, Ticks now);
} Method;
extern const Method fifo_method, priority_method, sharing_method, shortest_method, by_events_method;

/* A centre, a selector, or a way out of the network. */
struct Node {
    Inbox inbox;
    const Method *method; /* NULL but for a centre or a menor_fila */
    Queue *queue;
    void *state;          /* the method's own */
    Node *nodes;          /* of the pipeline, by Destination; NULL where trips are visits */
    uint64_t order;       /* of its next departure: above, its index; below, a serial number */
    Node *direct;         /* takes all its customers, in order, and no others; or NULL */
    Node *next_in_line;   /* takes each of them as it leaves, and no others; or NULL */
    bool needs_order;     /* some customers that it is given may yet be sorted by their `order` */
    bool keeps_customers; /* see fifo.c */
    bool is_member;       /* of a menor_fila, which serves its customers */
    LIST(Node *) outputs;
    size_t input_count;
    const Node *last_input;
    Ticks known; /* all arrivals before this have been sent to it */
};

/* The moves of one instant go by their origin, with those who gave up after those served. */
enum { ORDER_SERIAL_BITS = 42 };
#define ORDER_OF_ABANDONING (UINT64_C(1) << (ORDER_SERIAL_BITS - 1))

ALWAYS_INLINE Transit customers_at(const Customers *customers, size_t i) {
    return (Transit){customers->time[i], customers->order[i], customers->entry[i],
                     customers->waited[i], customers->class_id[i]};
}

/* Sends on a customer whose stay is over. One that was lost keeps its place in the instant's order.
 */
ALWAYS_INLINE void node_send(Node *node, const ClassAtQueue *visits, Transit transit, Stay stay,
                             uint64_t order) {
    transit.waited = ticks_plus(transit.waited, ticks_minus(stay.start, transit.time));
    transit.time = stay.departure;
    transit.order =
        (uint64_t)choose(stay.fate == FATE_LOST, (Ticks)transit.order,
                         (Ticks)(order + (stay.fate == FATE_ABANDONED) * ORDER_OF_ABANDONING));
    inbox_add(&node->nodes[visits->destinations[stay.fate]].inbox, node->queue->attempt->arena,
              transit);
}

/* The window's last gaps end with these, which some methods add only once they have left. */
void node_note_late_arrivals(const Node *node, const Customers *customers);

/* Whether FIFO customers leave this centre in the order that they came, and all are served. */
static inline bool queue_keeps_order(const Queue *queue) {
    return !(queue->features & ~(unsigned)WITH_CLASSES);
}

/* Sends the next customers of the model's one population through the line of centres that starts at
 * `node`, but not many beyond the instant wanted. Writes when they entered, and returns how many.
 */
size_t fifo_circulate(Node *node, Ticks wanted, Ticks *entries);
/* Whether a FIFO centre can give whole blocks to the one node that takes all its customers. If so,
 * it gets ready to. */
bool fifo_send_straight_on(Node *node, const Node *next);
void sharing_open(Node *node);
/* Return false where the method cannot do this centre. */
bool priority_open(Node *node);
bool by_events_open(Node *node);
bool shortest_open(Node *node, Attempt *attempt, const Target *selector);

#endif
