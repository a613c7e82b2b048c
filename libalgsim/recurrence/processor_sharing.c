/* Processor sharing in the pipeline: before each arrival, those whose work is done leave. */
#include "recurrence/node.h"
#include "recurrence/shared_centre.h"

typedef struct SharerInTransit {
    Sharer sharer;
    Transit transit; /* only where it is sent on */
} SharerInTransit;

typedef struct Sharers {
    SharedCentre *centre;
    Pool customers;
} Sharers;

void sharing_open(Node *node) {
    Sharers *sharers = node->state = NEW(node->queue->attempt->arena, Sharers);
    sharers->centre = shared_centre_new(node->queue);
}

ALWAYS_INLINE void leave(Node *node, const ClassAtQueue *visits, SharerInTransit *customer,
                         Stay stay) {
    if (node->nodes) node_send(node, visits, customer->transit, stay, node->order++);
    pool_return(&((Sharers *)node->state)->customers, customer);
}

ALWAYS_INLINE void end_services(Node *node, SharedCentre *centre, Ticks until) {
    while (centre->next_end <= until) {
        Stay stay;
        Sharer *sharer = shared_centre_end(centre, &stay);
        leave(node, sharer->visits, CONTAINER_OF(sharer, SharerInTransit, sharer), stay);
    }
}

static Node *take(Node *node, Customers *customers) {
    Queue *queue = node->queue;
    Sharers *sharers = node->state;
    SharedCentre *centre = sharers->centre;
    for (size_t i = 0; i < customers->count; i++) {
        Ticks now = customers->time[i];
        ClassAtQueue *visits = queue_class(queue, customers->class_id[i], queue->features);
        end_services(node, centre, now);
        SharerInTransit *customer =
            pool_take(&sharers->customers, queue->attempt->arena, sizeof *customer);
        if (node->nodes) customer->transit = customers_at(customers, i);
        if (!shared_centre_join(centre, visits, &customer->sharer, now))
            leave(node, visits, customer, (Stay){now, now, FATE_LOST});
    }
    return NULL;
}

static Presence presence(Node *node, Ticks now) {
    SharedCentre *centre = ((Sharers *)node->state)->centre;
    end_services(node, centre, now);
    return (Presence){centre->present, centre->next_end};
}

static Ticks catch_up(Node *node, Ticks until) {
    if (presence(node, ticks_min(until, TICKS_FAR - 1)).present && until == TICKS_NEVER)
        node->queue->attempt->needs_restart = true;
    return until;
}

const Method sharing_method = {take, catch_up, presence};
