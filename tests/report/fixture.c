#include "fixture.h"

#include "base/memory_file.h"

#include <math.h>
#include <stdlib.h>

static const AlgSimValue *exponential(AlgSim *sim, double mean) {
    return algsim_distribution(sim, ALGSIM_DISTRIBUTION_EXPONENTIAL, &mean, 1, 1);
}

static void describe(AlgSim *sim) {
    const Shape *shape = &((Fixture *)sim)->shape;
    AlgSimName centre = shape->members ? algsim_centre_array(sim, shape->centre, shape->members, 1)
                                       : algsim_centre(sim, shape->centre, 1);
    algsim_set(sim, centre, ALGSIM_WHOLE, ALGSIM_PROPERTY_SERVICE, exponential(sim, 5));
    algsim_set(sim, centre, ALGSIM_WHOLE, ALGSIM_PROPERTY_SERVERS, algsim_number(sim, 2, 1));
    for (size_t i = 0; i < COUNT_OF(shape->classes) && shape->classes[i]; i++) {
        AlgSimName source = algsim_source(sim, shape->classes[i], 1);
        algsim_set(sim, source, ALGSIM_WHOLE, ALGSIM_PROPERTY_INTERVAL, exponential(sim, 5));
        AlgSimTarget *any = algsim_to_selector(sim, ALGSIM_SELECTOR_RANDOM, 1);
        algsim_add_option(sim, any, algsim_to(sim, centre, ALGSIM_WHOLE, 1), 0);
        algsim_route(sim, 1);
        algsim_route_from(sim, source, ALGSIM_WHOLE, ALGSIM_OUTLET_SERVED);
        algsim_route_to(sim, any);
    }
    if (shape->one_queue) algsim_single_queue(sim, "sistema", INFINITY, 1);
}

static void build_model(AlgSim *sim, void *model) { model_describe(sim, model); }

Fixture *fixture_new(Shape shape) {
    Fixture *fixture = memory_zeroed(1, sizeof *fixture);
    fixture->shape = shape;
    fixture->program.describe = describe;
    fixture->sim.program = &fixture->program;
    Model *model = &fixture->model;
    ck_assert_msg(context_try(&fixture->sim, build_model, model), "%s", fixture->sim.failure);
    fixture->results =
        (Results){.model = model,
                  .rows = NEW_ARRAY(&model->arena, Figures, model->row_count),
                  .centres = NEW_ARRAY(&model->arena, CentreResults, model->centres.count),
                  .horizon = 60,
                  .customers = INFINITY,
                  .confidence = 0.95,
                  .precision = NAN,
                  .seed = 7,
                  .replications = 1,
                  .unit = "min",
                  .intervals = INTERVALS_WITHHELD,
                  .clock = 60};
    return fixture;
}

void fixture_free(Fixture *fixture) {
    model_free(&fixture->model);
    free(fixture->sim.failure);
    free(fixture);
}

void fixture_set(Fixture *fixture, size_t row, AlgSimMetric metric, Estimate estimate) {
    fixture->results.rows[row].applies[metric] = true;
    fixture->results.rows[row].metric[metric] = estimate;
}

char *printed(const ReportOptions *options, const Report *reports, size_t count) {
    MemoryFile direct, drafted;
    ReportWriter *first = report_writer_new(options, memory_file_open(&direct));
    ReportWriter *second = report_writer_new(options, memory_file_open(&drafted));
    for (size_t i = 0; i < count; i++) {
        report_print(first, &reports[i]);
        ReportDraft *draft = report_render(options, &reports[i]);
        report_print_draft(second, draft);
        report_draft_free(draft);
    }
    report_writer_finish(first);
    report_writer_finish(second);
    memory_file_close(&direct);
    memory_file_close(&drafted);
    ck_assert_str_eq(direct.bytes, drafted.bytes);
    free(drafted.bytes);
    return direct.bytes;
}

/* SplitMix64. */
uint64_t next_random(uint64_t *state) {
    uint64_t bits = *state += 0x9E3779B97F4A7C15U;
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EBU;
    return bits ^ bits >> 31;
}
