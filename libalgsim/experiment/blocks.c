#include "experiment/blocks.h"

#include "experiment/ordered_output.h"
#include "stats/pool.h"

#include <pthread.h>
#include <stdlib.h>

/* Shard files depend on this. */
enum { MOST_BLOCKS = 1024 };
/* A thread may finish this many blocks while an earlier one is still running. */
enum { LEAD_PER_THREAD = 16 };

typedef struct Work {
    const BlockJob *job;
    Runner *owner;
    OrderedOutput *ordered;
    uint64_t producers, folded;
    bool failed;

    pthread_mutex_t lock; /* of the samples */
    LIST(Sample *) made;
    LIST(Sample *) spare;
} Work;

typedef struct BlockOutput {
    Work *work;
    uint64_t index;
} BlockOutput;

Series series_of(uint64_t first, uint64_t end, bool singly) {
    uint64_t count = end - first;
    return (Series){first, end, singly || count < MOST_BLOCKS ? count : MOST_BLOCKS};
}

static uint64_t block_start(const Series *series, uint64_t block) {
    unsigned __int128 count = series->end - series->first;
    return series->first + (uint64_t)(count * block / series->blocks);
}

uint64_t series_block_size(const Series *series, uint64_t block) {
    return block_start(series, block + 1) - block_start(series, block);
}

static Sample *empty_sample(Work *work) {
    pthread_mutex_lock(&work->lock);
    Sample *sample = work->spare.count ? work->spare.items[--work->spare.count] : NULL;
    if (!sample) {
        sample = memory_zeroed(1, sizeof *sample);
        LIST_PUSH(work->made, sample);
    }
    pthread_mutex_unlock(&work->lock);
    const Recipe *recipe = work->job->recipe;
    if (sample->batches)
        sample_clear(sample);
    else
        sample_init(sample, recipe->run.model, work->job->batch_limit, recipe->states);
    return sample;
}

/* The share of the whole simulation that one of this job's replications stands for. */
static double replication_weight(const BlockJob *job) {
    return (double)job->stride / (double)job->series.end;
}

static bool deliver_block(void *receiver, const Parcel *parcel) {
    Work *work = receiver;
    const BlockJob *job = work->job;
    job->collector.block(job->collector.owner, parcel->data);
    double share = (double)++work->folded / (double)work->producers;
    double earlier = (double)job->series.first / (double)job->series.end;
    runner_set_progress(work->owner, earlier + (1 - earlier) * share);
    pthread_mutex_lock(&work->lock);
    LIST_PUSH(work->spare, parcel->data);
    pthread_mutex_unlock(&work->lock);
    return true;
}

static bool deliver_text(void *receiver, const Parcel *parcel) {
    const Collector *collector = &((Work *)receiver)->job->collector;
    collector->text(collector->owner, parcel->data, parcel->size);
    return true;
}

static bool deliver_failure(void *receiver, const Parcel *parcel) {
    Work *work = receiver;
    work->failed = true;
    work->job->collector.failure(work->job->collector.owner, parcel->data);
    return false;
}

static void send_text(void *reader, const char *bytes, size_t size) {
    BlockOutput *producer = reader;
    ordered_output_send(producer->work->ordered, producer->index,
                        parcel_of_bytes(deliver_text, bytes, size));
}

static void run_producers(Runner *runner, void *argument) {
    BlockOutput producer = {argument, 0};
    const BlockJob *job = producer.work->job;
    OrderedOutput *ordered = producer.work->ordered;
    runner_take(runner, job->recipe);
    while (ordered_output_claim(ordered, &producer.index)) {
        uint64_t index = job->offset + producer.index * job->stride;
        ReplicationBlock block = {.first = block_start(&job->series, index),
                                  .count = series_block_size(&job->series, index),
                                  .sample = empty_sample(producer.work),
                                  .write = send_text,
                                  .reader = &producer,
                                  .weight = job->series.blocks > 1 ? replication_weight(job) : 1};
        char *failure = runner_run(runner, &block);
        ordered_output_send(ordered, producer.index,
                            failure ? (Parcel){deliver_failure, free, failure, 0}
                                    : (Parcel){deliver_block, NULL, block.sample, 0});
        ordered_output_close(ordered, producer.index);
        if (failure) return;
    }
}

bool blocks_run(ThreadPool *thread_pool, Runner *runner, const BlockJob *job) {
    if (job->offset >= job->series.blocks) return true;
    Work work = {.job = job,
                 .owner = runner,
                 .producers = (job->series.blocks - job->offset - 1) / job->stride + 1,
                 .lock = PTHREAD_MUTEX_INITIALIZER};
    bool is_large =
        pool_batches_that_fit(job->recipe->run.model, POOL_MOST_UNITS) < POOL_MOST_UNITS;
    work.ordered = ordered_output_new(
        work.producers, thread_pool_size(thread_pool) * (is_large ? 1 : LEAD_PER_THREAD) + 1,
        &work);
    thread_pool_share(
        thread_pool, runner,
        &(Task){.work = run_producers, .argument = &work, .openings = work.producers});

    ordered_output_free(work.ordered);
    LIST_EACH (sample, work.made) {
        sample_free(*sample);
        free(*sample);
    }
    free(work.made.items);
    free(work.spare.items);
    pthread_mutex_destroy(&work.lock);
    return !work.failed;
}
