#include "stats/pool.h"

#include "stats/totals.h"

#include <stdlib.h>

enum { BATCH_MEMORY = 16 << 20, FEWEST_UNITS = 8 };
enum { FEWEST_SECTIONS = 4, SECTION_ROWS = 8192, PERIOD_SECTION_ROWS = 2048, USUAL_PERIODS = 100 };

static size_t batches_that_fit(const Model *model, size_t copies, size_t most) {
    size_t size = model->row_count * sizeof(Tally) + model->measures.count * sizeof(Moments);
    while (most > FEWEST_UNITS && most * copies * size > BATCH_MEMORY) most /= 2;
    return most;
}

size_t pool_batches_that_fit(const Model *model, size_t most) {
    return batches_that_fit(model, 1, most);
}

static size_t expected_periods(const Model *model) {
    return model->periods.count ? model->periods.count : USUAL_PERIODS;
}

size_t pool_period_batches_that_fit(const Model *model, size_t most) {
    return batches_that_fit(model, expected_periods(model), most);
}

static bool sections_keep_periods(const Model *model) {
    return model->periods.has_histograms &&
           expected_periods(model) * (model->row_count + model->measures.count) <=
               PERIOD_SECTION_ROWS;
}

static size_t sections_that_fit(const Model *model) {
    size_t sections = POOL_MOST_SECTIONS;
    while (sections * (model->row_count + model->measures.count) > SECTION_ROWS) sections /= 2;
    return sections >= FEWEST_SECTIONS ? sections : 0;
}

void pool_init(ReplicationPool *pool, const Model *model, uint64_t replications, bool states) {
    *pool = (ReplicationPool){.is_single_run = replications == 1};
    sample_init(&pool->whole, model, 1, states);
    if (pool->is_single_run) return;
    size_t units = pool_batches_that_fit(model, POOL_MOST_UNITS);
    if (units > replications) units = replications;
    sample_init(&pool->units, model, units, false);
    if (pool->units.period_batch_limit) {
        size_t most = pool_period_batches_that_fit(model, POOL_MOST_PERIOD_UNITS);
        pool->units.period_batch_limit = most < units ? most : units;
    }
    pool->unit_replications = memory_zeroed(units, sizeof *pool->unit_replications);
    pool->section_limit = sections_that_fit(model);
    pool->sections = memory_zeroed(pool->section_limit, sizeof *pool->sections);
}

/* The histograms change hands, rather than being copied. */
static void adopt_single_run(ReplicationPool *pool, Sample *run) {
    Sample *whole = &pool->whole, *units = &pool->units;
    *units = *run;
    *run = (Sample){0};
    sample_swap_spreads(whole, units);
    sample_merge(whole, units);
}

static void add_to_period_units(Sample *units, size_t unit, const Sample *block) {
    sample_reach_periods(units, block->period_count);
    for (size_t i = 0; i < block->period_count; i++)
        batch_merge(&units->periods.items[i].batches[unit % units->period_batch_limit],
                    block->periods.items[i].batches, block);
}

void pool_add(ReplicationPool *pool, const Model *model, Sample *block) {
    uint64_t index = pool->blocks++;
    if (pool->is_single_run) {
        adopt_single_run(pool, block);
        return;
    }
    size_t unit = index % pool->units.batch_limit;
    if (unit == index) pool->units.batch_count = unit + 1;
    batch_merge(&pool->units.batches[unit], block->batches, block);
    pool->unit_replications[unit] += block->replications;
    add_to_period_units(&pool->units, unit, block);

    if (index < pool->section_limit) {
        Sample *section = &pool->sections[pool->section_count++];
        sample_init(section, model, 1, pool->whole.states);
        if (!sections_keep_periods(model)) section->period_batch_limit = 0;
    }
    if (pool->section_limit && model->periods.has_histograms && !sections_keep_periods(model))
        sample_merge_periods(&pool->whole, block);
    sample_merge(pool->section_limit ? &pool->sections[index % pool->section_limit] : &pool->whole,
                 block);
    pool->whole.last_clock = block->last_clock;
}

/* Sections may lack the periods, so the whole keeps its own. */
static void add_up_sections(ReplicationPool *pool, const Model *model) {
    Sample *whole = &pool->whole, before = *whole;
    whole->period_count = whole->period_batch_limit = 0;
    sample_clear(whole);
    for (size_t i = 0; i < pool->section_count; i++) {
        sample_reach_periods(&pool->sections[i], before.period_count);
        sample_fill_totals(&pool->sections[i], model);
        sample_merge(whole, &pool->sections[i]);
    }
    whole->last_clock = before.last_clock;
    whole->period_count = before.period_count;
    whole->period_batch_limit = before.period_batch_limit;
}

static void add_up_period_sections(ReplicationPool *pool) {
    for (size_t i = 0; i < pool->whole.period_count; i++)
        sample_clear(&pool->whole.periods.items[i]);
    for (size_t i = 0; i < pool->section_count; i++)
        sample_merge_periods(&pool->whole, &pool->sections[i]);
}

/* Once at the close is cheaper than block by block. */
static void add_up_period_units(ReplicationPool *pool) {
    const Sample *units = &pool->units;
    sample_reach_periods(&pool->whole, units->period_count);
    for (size_t i = 0; i < units->period_count; i++) {
        Sample *period = &units->periods.items[i];
        Batch *total = pool->whole.periods.items[i].batches;
        period->batch_count =
            units->batch_count < period->batch_limit ? units->batch_count : period->batch_limit;
        batch_clear(total, period);
        for (size_t unit = 0; unit < period->batch_count; unit++)
            batch_merge(total, &period->batches[unit], period);
    }
}

void pool_close(ReplicationPool *pool, const Model *model) {
    if (!pool->blocks) return;
    Sample *units = &pool->units;
    if (pool->section_count && sections_keep_periods(model)) add_up_period_sections(pool);
    if (!pool->is_single_run) add_up_period_units(pool);
    sample_fill_totals(units, model);
    if (pool->section_count) add_up_sections(pool, model);
    if (!pool->section_count || pool->whole.period_count) sample_fill_totals(&pool->whole, model);
}

const ReplicationPool *pool_period(PeriodPool *view, const ReplicationPool *pool, size_t index) {
    ReplicationPool *own = &view->pool;
    *own = (ReplicationPool){.is_single_run = pool->is_single_run,
                             .whole = pool->whole.periods.items[index],
                             .unit_replications = view->unit_replications,
                             .sections = view->sections,
                             .blocks = pool->blocks};
    if (!pool->blocks) return own;
    own->units = pool->units.periods.items[index];
    memset(view->unit_replications, 0, sizeof view->unit_replications);
    for (size_t i = 0; !pool->is_single_run && i < pool->units.batch_count; i++)
        view->unit_replications[i % own->units.batch_limit] += pool->unit_replications[i];
    for (size_t i = 0; i < pool->section_count && pool->sections[i].period_count; i++)
        view->sections[own->section_count++] = pool->sections[i].periods.items[index];
    return own;
}

void pool_free(ReplicationPool *pool) {
    sample_free(&pool->whole);
    sample_free(&pool->units);
    for (size_t i = 0; i < pool->section_count; i++) sample_free(&pool->sections[i]);
    free(pool->sections);
    free(pool->unit_replications);
    *pool = (ReplicationPool){0};
}
