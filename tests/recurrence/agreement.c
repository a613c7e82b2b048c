/* The recurrence against the event engine, in every sum of every batch and every bucket of every
 * histogram; and each vector level against the others, bit for bit. */
#include "../unit/unit.h"
#include "engine/engine.h"
#include "models.h"
#include "random/draws.h"
#include "recurrence/recurrence.h"

#include <math.h>
#include <stdlib.h>

/* Check's own assertions record their place even when they pass, which is slow in these loops. */
#define EXPECT(condition, format, ...)                                                             \
    if (!(condition)) ck_abort_msg("seed %ld: " format, seed, __VA_ARGS__)

static long seed;

static long trial_count(void) {
    const char *count = getenv("ALGSIM_TRIALS");
    return count ? strtol(count, NULL, 10) : 400;
}

static bool run_recurrence(Trial *trial, Sample *sample) {
    Run run = trial->run;
    sample_init(sample, &trial->model, trial->batch_limit, trial->states);
    Recurrence *recurrence = recurrence_new();
    bool applies = recurrence_applies(recurrence, &run, sample);
    bool finished = applies && recurrence_run(&trial->sim, recurrence, &run, sample);
    ck_assert(!applies || finished != run.events_only);
    recurrence_free(recurrence);
    return finished;
}

static void run_events(AlgSim *sim, void *argument) {
    Trial *trial = (Trial *)sim;
    Sample *sample = argument;
    Engine *engine = engine_new();
    Draws draws = {0};
    sim->draws = &draws;
    draws_restart(&draws, trial->run.key);
    sample_init(sample, &trial->model, trial->batch_limit, trial->states);
    EXPECT(engine_run(sim, engine, &trial->run, sample), "%s", "the event engine gave up");
    sim->draws = NULL;
    draws_free(&draws);
    engine_free(engine);
}

static void compare_histograms(const Histogram *a, const Histogram *b, size_t row) {
    Bucket x, y;
    size_t at_a = 0, at_b = 0;
    while (histogram_next(a, &at_a, &x))
        EXPECT(histogram_next(b, &at_b, &y) && x.key == y.key && x.count == y.count,
               "row %zu differs near %g", row, histogram_key_floor(x.key));
    EXPECT(!histogram_next(b, &at_b, &y), "row %zu lacks a bucket", row);
}

static bool is_near(double a, double b, double tolerance) {
    return fabs(a - b) <= tolerance * fabs(b);
}

/* Under PS the queue is the difference of two areas, so it is as exact as they are. */
static bool sums_agree(const double *a, const double *b, int sum, double tolerance) {
    double size = sum == SUM_QUEUE_AREA ? b[SUM_PRESENT_AREA] : b[sum];
    return fabs(a[sum] - b[sum]) <= tolerance * fabs(size);
}

static void compare_states(const StateTimes *a, const StateTimes *b, double tolerance) {
    EXPECT(a->time.count == b->time.count, "%zu states, not %zu", a->time.count, b->time.count);
    for (size_t i = 0; i < a->time.count; i++)
        EXPECT(is_near(a->time.items[i], b->time.items[i], tolerance),
               "state %zu lasts %.17g, not %.17g", i, a->time.items[i], b->time.items[i]);
}

static void compare(const Sample *a, const Sample *b, double tolerance) {
    EXPECT(a->batch_count == b->batch_count, "%zu batches, not %zu", a->batch_count,
           b->batch_count);
    EXPECT(a->last_clock == b->last_clock, "ends at %g, not %g", a->last_clock, b->last_clock);
    for (size_t batch = 0; batch < a->batch_limit; batch++) {
        const Batch *x = &a->batches[batch], *y = &b->batches[batch];
        EXPECT(x->duration == y->duration, "batch %zu lasts %g, not %g", batch, x->duration,
               y->duration);
        for (size_t row = 0; row < a->row_count; row++)
            for (int sum = 0; sum < SUM_COUNT; sum++)
                EXPECT(sums_agree(x->rows[row].sum, y->rows[row].sum, sum, tolerance),
                       "batch %zu, row %zu: sum %d is %.17g, not %.17g", batch, row, sum,
                       x->rows[row].sum[sum], y->rows[row].sum[sum]);
    }
    for (size_t i = 0; a->states && i < a->centre_count; i++)
        compare_states(&a->states[i], &b->states[i], tolerance);
    for (size_t row = 0; row < a->row_count; row++) {
        compare_histograms(&a->spreads[row].wait, &b->spreads[row].wait, row);
        compare_histograms(&a->spreads[row].response, &b->spreads[row].response, row);
    }
}

/* False where the recurrence left the trial to the event engine. */
static bool check_against_events(Trial *trial) {
    Sample fast, events;
    bool finished = run_recurrence(trial, &fast);
    if (finished) {
        EXPECT(context_try(&trial->sim, run_events, &events), "%s", trial->sim.failure);
        compare(&fast, &events, 1e-10);
        sample_free(&events);
    }
    sample_free(&fast);
    model_free(&trial->model);
    return finished;
}

START_TEST(the_engines_agree) {
    long finished = 0;
    for (seed = 0; seed < trial_count(); seed++) {
        Trial trial;
        trial_make(&trial, (Layout)_i, seed);
        finished += check_against_events(&trial);
    }
    /* Some of the richer models are of kinds that the recurrence leaves alone. */
    ck_assert_int_ge(finished, _i < LAYOUT_FIRST_RICH ? trial_count() * 2 / 3 : trial_count() / 4);
}
END_TEST

/* Whatever the recurrence finishes must be within the limit, or the event engine would fail. */
START_TEST(too_many_present_is_left_to_the_event_engine) {
    long finished = 0;
    for (seed = 0; seed < trial_count() / 2; seed++) {
        Trial trial;
        trial_make(&trial, (Layout)_i, seed);
        trial.run.max_present = 1 + seed * 37 % 700;
        finished += check_against_events(&trial);
    }
    ck_assert(finished > 0 && finished < trial_count() / 2);
}
END_TEST

START_TEST(vector_levels_give_the_same_bits) {
    static const char *const levels[] = {"sse2", "avx2", "avx512"};
    for (seed = 0; seed < trial_count() / 4; seed++) {
        Trial trial;
        trial_make(&trial, (Layout)_i, seed);
        Sample samples[COUNT_OF(levels)];
        bool finished[COUNT_OF(levels)];
        for (size_t i = 0; i < COUNT_OF(levels); i++) {
            setenv("ALGSIM_SIMD", levels[i], 1);
            finished[i] = run_recurrence(&trial, &samples[i]);
            ck_assert(finished[i] == finished[0]);
            if (finished[i]) compare(&samples[i], &samples[0], 0);
        }
        for (size_t i = 0; i < COUNT_OF(levels); i++) sample_free(&samples[i]);
        model_free(&trial.model);
    }
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("recurrence");
    TCase *tests = tcase_create("agreement");
    tcase_add_loop_test(tests, the_engines_agree, 0, LAYOUT_COUNT);
    tcase_add_loop_test(tests, too_many_present_is_left_to_the_event_engine, 0, LAYOUT_COUNT);
    tcase_add_loop_test(tests, vector_levels_give_the_same_bits, 0, LAYOUT_COUNT);
    tcase_set_timeout(tests, 0.1 * (double)trial_count());
    suite_add_tcase(suite, tests);
    return suite;
}
