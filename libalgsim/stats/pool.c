#include "stats/pool.h"

#include "stats/totals.h"

#include <stdlib.h>

enum { BATCH_MEMORY = 16 << 20, FEWEST_UNITS = 8 };
enum { MOST_SECTIONS = 32, FEWEST_SECTIONS = 4, SECTION_ROWS = 8192 };

size_t pool_batches_that_fit(const Model *model, size_t most) {
    size_t size = model->row_count * sizeof(Tally) + model->measures.count * sizeof(Moments);
    while (most > FEWEST_UNITS && most * size > BATCH_MEMORY) most /= 2;
    return most;
}

static size_t sections_that_fit(const Model *model) {
    size_t sections = MOST_SECTIONS;
    while (sections * (model->row_count + model->measures.count) > SECTION_ROWS) sections /= 2;
    return sections >= FEWEST_SECTIONS ? sections : 0;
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

/* The histograms change hands, rather than being copied. */
static void adopt_single_run(Pool *pool, Sample *run) {
    Sample *whole = &pool->whole, *units = &pool->units;
    *units = *run;
    *run = (Sample){0};
    Sample before = *whole;
    whole->spreads = units->spreads;
    whole->measure_spreads = units->measure_spreads;
    units->spreads = before.spreads;
    units->measure_spreads = before.measure_spreads;
    sample_merge(whole, units);
}

void pool_add(Pool *pool, const Model *model, Sample *block) {
    uint64_t index = pool->blocks++;
    if (pool->is_single_run) {
        adopt_single_run(pool, block);
        return;
    }
    size_t unit = index % pool->units.batch_limit;
    if (unit == index) pool->units.batch_count = unit + 1;
    batch_merge(&pool->units.batches[unit], block->batches, block);
    pool->unit_replications[unit] += block->replications;

    if (index < pool->section_limit)
        sample_init(&pool->sections[pool->section_count++], model, 1, pool->whole.states);
    sample_merge(pool->section_limit ? &pool->sections[index % pool->section_limit] : &pool->whole,
                 block);
    pool->whole.last_clock = block->last_clock;
}

void pool_close(Pool *pool, const Model *model) {
    if (!pool->blocks) return;
    sample_fill_totals(&pool->units, model);
    if (!pool->section_count) {
        sample_fill_totals(&pool->whole, model);
        return;
    }
    double last_clock = pool->whole.last_clock;
    sample_clear(&pool->whole);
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
