#include "stats/pool.h"

#include "stats/totals.h"

#include <stdlib.h>

enum { BATCH_MEMORY = 64 << 20, FEWEST_UNITS = 8, MOST_SECTIONS = 32, SECTION_ROWS = 4096 };

size_t pool_batches_that_fit(const Model *model, size_t most) {
    size_t size = model->row_count * sizeof(Tally) + model->measures.count * sizeof(Moments);
    while (most > FEWEST_UNITS && most * size > BATCH_MEMORY) most /= 2;
    return most;
}

static size_t sections_that_fit(const Model *model) {
    size_t sections = MOST_SECTIONS;
    while (sections > 2 && sections * (model->row_count + model->measures.count) > SECTION_ROWS)
        sections /= 2;
    return sections;
}

void pool_init(Pool *pool, const Model *model, uint64_t replications, bool states) {
    *pool = (Pool){.is_single_run = replications == 1};
    sample_init(&pool->whole, model, 1, states);
    if (pool->is_single_run) return;
    size_t units = pool_batches_that_fit(model, POOL_MOST_UNITS);
    if (units > replications) units = replications;
    sample_init(&pool->units, model, units, false);
    pool->unit_replications = memory_zeroed(units, sizeof *pool->unit_replications);
    pool->section_limit = sections_that_fit(model);
    pool->sections = memory_zeroed(pool->section_limit, sizeof *pool->sections);
}

void pool_add(Pool *pool, const Model *model, Sample *block) {
    uint64_t index = pool->blocks++;
    if (pool->is_single_run) {
        pool->units = *block;
        *block = (Sample){0};
        return;
    }
    size_t unit = index % pool->units.batch_limit;
    if (unit == index) pool->units.batch_count = unit + 1;
    batch_merge(&pool->units.batches[unit], block->batches, block);
    pool->unit_replications[unit] += block->replications;

    Sample *section = &pool->sections[index % pool->section_limit];
    if (index < pool->section_limit) {
        sample_init(section, model, 1, pool->whole.states);
        pool->section_count++;
    }
    sample_merge(section, block);
    pool->whole.last_clock = block->last_clock;
}

void pool_close(Pool *pool, const Model *model) {
    double last_clock = pool->is_single_run ? pool->units.last_clock : pool->whole.last_clock;
    sample_clear(&pool->whole);
    if (!pool->blocks) return;
    sample_fill_totals(&pool->units, model);
    if (pool->is_single_run) sample_merge(&pool->whole, &pool->units);
    for (size_t i = 0; i < pool->section_count; i++) {
        sample_fill_totals(&pool->sections[i], model);
        sample_merge(&pool->whole, &pool->sections[i]);
    }
    pool->whole.last_clock = last_clock;
}

void pool_free(Pool *pool) {
    sample_free(&pool->whole);
    sample_free(&pool->units);
    for (size_t i = 0; i < pool->section_count; i++) sample_free(&pool->sections[i]);
    free(pool->sections);
    free(pool->unit_replications);
    *pool = (Pool){0};
}
