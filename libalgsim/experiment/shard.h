/* Shard files: the blocks of replications that one machine ran, to be folded elsewhere as if they
 * had been run there. See docs/internals/shards.md. */
#ifndef EXPERIMENT_SHARD_H
#define EXPERIMENT_SHARD_H

#include "experiment/blocks.h"
#include "experiment/codec.h"

enum { SHARD_MOST = 10000 };

/* Index from 0. A count of 0 means an unshared run. */
typedef struct Share {
    uint64_t index, count;
} Share;
/* Blocks are dealt in turn, from a shard that moves on with the scenario, so that a sweep of single
 * runs spreads too. This is the first block of the share. */
uint64_t share_first_block(Share share, uint64_t scenario);

/* What must be the same at every shard and at the merge for a simulation's blocks to add up. */
typedef struct ShardSimulation {
    uint64_t scenario, signature;
    double warmup;
    bool never_settles; /* from format 2 */
} ShardSimulation;

/* Writing. `study` is what decides the results and `looks` how they are shown; both are opaque
 * here. The file ends with the checksum of all before it, which the stream's owner keeps. */
void shard_write_head(FILE *stream, const AlgSimProgram *program, Share share, Decoder study,
                      Decoder looks);
void shard_write_simulation(FILE *stream, const ShardSimulation *simulation);
void shard_write_text(FILE *stream, const char *bytes, size_t size);
void shard_write_block(FILE *stream, const Sample *sample);

/* Reading: every shard of one run. All of these fail, naming the file, where it is not that. */
typedef struct ShardFile {
    const char *path;
    void *map;
    size_t size;
    uint64_t format;
    Share share;
    Decoder version, study, looks, records;
} ShardFile;

typedef struct Shards {
    ShardFile *files; /* by index once open */
    size_t count;
} Shards;

/* Fills zeroed shards, which need shards_close even if this fails. */
void shards_open(AlgSim *sim, Shards *shards, char *const *paths, size_t count);
void shards_close(Shards *shards);
/* Reads the start of the next simulation, and sets its warm-up. */
void shards_begin_simulation(AlgSim *sim, Shards *shards, ShardSimulation *simulation);
/* Stands for blocks_run. */
void shards_replay(AlgSim *sim, Shards *shards, uint64_t scenario, const BlockJob *job);
void shards_expect_end(AlgSim *sim, const Shards *shards);
_Noreturn void shard_refuse_damaged(AlgSim *sim, const ShardFile *file);

#endif
