/* The two tables of a simulation worked by hand, for the start of the first replication. */
#ifndef REPLAY_TABLES_H
#define REPLAY_TABLES_H

#include "replay/replay.h"
#include "report/page.h"

enum { TABLES_MOST_ROWS = 10000 };

/* For each centre: its first arrivals, their totals, and the seven classic averages. */
void customer_table_print(Page *page, const Replay *replay, size_t count);
/* After each of the first events: the clock, the state and the future-event list. */
void event_table_print(Page *page, const Replay *replay, size_t count);

#endif
