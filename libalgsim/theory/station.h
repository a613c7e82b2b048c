/* A centre as queueing theory sees it: servers, room, an order of service and some demands. */
#ifndef THEORY_STATION_H
#define THEORY_STATION_H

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
    size_t row, customers;
    double rate; /* per time unit, or per cycle for a population */
    double mean, mean_square;
    double priority;
} Demand;

typedef struct Station {
    size_t index;
    const Centre *centre;
    LIST(Demand) demands;           /* of the classes that do arrive; at least one */
    double rate, mean, mean_square; /* over all of them */
    double servers, capacity;       /* INFINITY where the limit cannot be reached */
    double impatience;              /* the rate at which one who waits gives up */
    bool is_exponential;            /* with one mean for all classes */
    Order order;
} Station;

/* False for a centre with a feature that no formula here covers, or that nobody reaches. */
bool station_describe(Analysis *analysis, size_t index, Station *station);
/* Whether it may stand in a BCMP network. */
bool station_has_product_form(const Station *station);
/* Whether the number present is a birth-death process, or is distributed as one. */
bool station_is_birth_death(const Station *station);

bool value_is_exponential(const Value *value);
/* A number, or a distribution whose samples are independent and have a finite mean. */
bool value_is_renewal(const Value *value);

#endif
