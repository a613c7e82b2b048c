/* Results made by hand, so that what a report should say is known without simulating. */
#ifndef TESTS_REPORT_FIXTURE_H
#define TESTS_REPORT_FIXTURE_H

#include "../unit/unit.h"
#include "report/report.h"

typedef struct Shape {
    const char *centre, *classes[2]; /* the second class may be NULL */
    double members;                  /* 0 for a single centre */
    bool one_queue;                  /* M/M/2, with means of 5 and no named class */
} Shape;

typedef struct Fixture {
    AlgSim sim;
    Shape shape;
    AlgSimProgram program;
    Model model;
    Results results; /* no metric applies until it is set */
} Fixture;

Fixture *fixture_new(Shape shape);
void fixture_free(Fixture *fixture);
void fixture_set(Fixture *fixture, size_t row, AlgSimMetric metric, Estimate estimate);
/* The whole document, to be freed. It must be the same when printed through drafts. */
char *printed(const ReportOptions *options, const Report *reports, size_t count);
uint64_t next_random(uint64_t *state);

TCase *decimal_tests(void);
TCase *records_tests(void);
TCase *text_tests(void);
TCase *trace_tests(void);

#endif
