/* The command line of a simulation in, its options out. Wrong usage fails. */
#ifndef PROGRAM_OPTIONS_H
#define PROGRAM_OPTIONS_H

#include "experiment/shard.h"
#include "report/pictures.h"

/* A -D or a --sweep, as typed; -r and --seed become the -D that they stand for. */
typedef struct Assignment {
    const char *name, *values;
    bool is_sweep;
} Assignment;

/* Those that change what is measured, which shards must agree on. */
typedef struct Measuring {
    bool states, events_only, per_replication;
} Measuring;

/* Those that change only how it is shown, which --merge may override. */
typedef struct Looks {
    ReportFormat format;
    bool compare, periods;
} Looks;

typedef struct Options {
    Arena arena;
    LIST(Assignment) assignments;
    const char *scenarios;
    Measuring measuring;
    Looks looks;
    bool format_given, language_given, smpl_stream_given, help, version, merge;
    int smpl_stream; /* 0 without --smpl */
    size_t threads;
    int64_t max_present;
    int64_t customer_table, event_table; /* their rows; 0 where not asked for */
    const char *output, *trace, *customers, *animation, *metric;
    PicturePaths pictures;
    Share share;
    LIST(char *) shard_paths;
} Options;

/* Fills zeroed options, and sets sim->language. */
void options_read(AlgSim *sim, Options *options, int argc, char **argv);
/* Refuses those that do not go together. For a merge, call it again with what the shards add. */
void options_check(AlgSim *sim, Options *options);
typedef struct OutputPaths {
    const char *paths[8]; /* NULL where not asked for */
} OutputPaths;
OutputPaths options_outputs(const Options *options);
/* The file that ALGSIM_CSV_COPY names, or NULL. */
const char *options_csv_copy(void);
bool options_want_pictures(const Options *options);
/* Fails with a cause from report/pictures.h, if there is one, and frees it. */
void options_refuse(AlgSim *sim, Options *options, char *cause);

#endif
