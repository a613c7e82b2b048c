/* Turns finished visits into a row of the sample: the sums of each batch, and the histograms. */
#ifndef RECURRENCE_LEDGER_H
#define RECURRENCE_LEDGER_H

#include "recurrence/attempt.h"

#define NO_ROW SIZE_MAX

/* The visits to a lone centre are also the passages through the network, so one ledger keeps both
 * rows. Visits to a centre come in their order of arrival. */
typedef struct Ledger {
    size_t centre_row, network_row; /* either may be NO_ROW */
    Ticks target;                   /* meta_de_espera, or -1 */
    size_t zone[MOMENT_COUNT];      /* of the latest visit booked */
    Ticks previous_arrival;         /* in the window, or -1 */
    int64_t booked;                 /* of those that arrived before the window closed */
    Ticks last_departure;           /* likewise */
} Ledger;

/* The centre may be NULL. */
void ledger_open(Ledger *ledger, const Attempt *attempt, const Centre *centre, size_t network_row);
/* Spoils the attempt where a departure is beyond the clock. */
void ledger_add(Ledger *ledger, Attempt *attempt, Visits visits);
#endif
