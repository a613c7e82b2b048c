/* Replications on all cores. They are cut into blocks that depend only on their number, and handed
 * on in index order, so neither threads nor shards can change a sum. */
#ifndef EXPERIMENT_BLOCKS_H
#define EXPERIMENT_BLOCKS_H

#include "experiment/thread_pool.h"

/* The replications from `first` up to, not including, `end`. */
typedef struct Series {
    uint64_t first, end;
    uint64_t blocks;
} Series;
/* With `singly`, each replication is a block however many they are. */
Series series_of(uint64_t first, uint64_t end, bool singly);
uint64_t series_block_size(const Series *series, uint64_t block);

/* Where blocks go. One thread at a time makes these calls, in the order of the replications. A
 * failure comes as soon as all before it are done, even if a later replication never ends. */
typedef struct Collector {
    void *owner;
    void (*text)(void *owner, const char *bytes, size_t size);
    void (*block)(void *owner, Sample *sample); /* may take it over, leaving it zeroed */
    void (*failure)(void *owner, const char *message);
} Collector;

typedef struct BlockJob {
    const Recipe *recipe;
    Series series;
    size_t batch_limit;
    uint64_t offset, stride; /* runs the blocks offset, offset + stride, ... */
    Collector collector;
} BlockJob;

/* False after a failure. */
bool blocks_run(ThreadPool *thread_pool, Runner *runner, const BlockJob *job);

#endif
