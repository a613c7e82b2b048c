/* All that a simulation measured, in memory that does not grow with its replications. Blocks of
 * replications go in, in their order; out come their total and the parts that intervals compare. */
#ifndef STATS_POOL_H
#define STATS_POOL_H

#include "stats/sample.h"

enum { POOL_MOST_UNITS = 1024, POOL_MOST_SECTIONS = 32, POOL_MOST_PERIOD_UNITS = 64 };

typedef struct ReplicationPool {
    bool is_single_run;
    Sample whole; /* one batch; good after pool_close */

    /* For means. Its batches are those of the single run, or else block b went to b modulo their
     * number, so that unit u holds the same replications in every scenario. */
    Sample units;
    double *unit_replications;

    /* For percentiles and states, whose histograms are too large to keep by unit. A model of
     * thousands of rows has none. */
    Sample *sections;
    size_t section_count, section_limit;
    uint64_t blocks;
} ReplicationPool;

/* The number of batches, a power of two up to `most`, that keeps memory modest for this model. */
size_t pool_batches_that_fit(const Model *model, size_t most);
size_t pool_period_batches_that_fit(const Model *model, size_t most);

/* `replications` is the most that will be added. */
void pool_init(ReplicationPool *pool, const Model *model, uint64_t replications, bool states);
/* The sample of a single run is taken over, and left zeroed. */
void pool_add(ReplicationPool *pool, const Model *model, Sample *block);
/* Works out the totals. More blocks may follow, and then another close. */
void pool_close(ReplicationPool *pool, const Model *model);
void pool_free(ReplicationPool *pool);

/* One period of a closed pool, as a pool that borrows its sums. */
typedef struct PeriodPool {
    ReplicationPool pool;
    double unit_replications[POOL_MOST_PERIOD_UNITS];
    Sample sections[POOL_MOST_SECTIONS];
} PeriodPool;
const ReplicationPool *pool_period(PeriodPool *view, const ReplicationPool *pool, size_t index);

#endif
