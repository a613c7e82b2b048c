/* A centre as queueing theory sees it: servers, room, an order of service and some demands. */
#ifndef THEORY_ISOLATED_H
#define THEORY_ISOLATED_H

#include "theory/analysis.h"

typedef enum Order {
    ORDER_NONE, /* nobody ever waits */
    ORDER_FIFO,
    ORDER_BLIND, /* some other that ignores class and work: LIFO or random */
    ORDER_SHARED,
    ORDER_PRIORITY,
    ORDER_PREEMPTIVE
} Order;

typedef struct Demand {
    size_t row, class_id;
    double rate; /* per time unit, or per cycle for a population */
    double mean, mean_square;
    double priority;
} Demand;

typedef struct IsolatedQueue {
    size_t index;
    const Centre *centre;
    LIST(Demand) demands;           /* of the classes that do arrive; at least one */
    double rate, mean, mean_square; /* over all of them */
    double servers, capacity;       /* INFINITY where the limit cannot be reached */
    double impatience;              /* the rate at which one who waits gives up */
    bool is_exponential;            /* with one mean for all classes */
    Order order;
} IsolatedQueue;

/* False for a centre with a feature that no formula here covers, or that nobody reaches. */
bool isolated_describe(Analysis *analysis, size_t index, IsolatedQueue *isolated);
/* Its two halves: whether nothing but `allowed` sets it apart from a centre with so many servers
 * always at work, and the description of one that is so. */
bool isolated_is_plain(const Model *model, const Centre *centre, PropertySet allowed);
bool isolated_describe_demands(Analysis *analysis, size_t index, IsolatedQueue *isolated);
/* Whether it may stand in a BCMP network. */
bool isolated_has_product_form(const IsolatedQueue *isolated);
/* Whether the number present is a birth-death process, or is distributed as one. */
bool isolated_is_birth_death(const IsolatedQueue *isolated);

bool value_is_exponential(const Value *value);
/* A number, or a distribution whose samples are independent and have a finite mean. */
bool value_is_renewal(const Value *value);

#endif
