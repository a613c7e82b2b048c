/* Periods: the settings and a model's schedule in, the plan of its periods out. */
#ifndef STATS_PERIODS_H
#define STATS_PERIODS_H

#include "model/model.h"

/* A cell is one row or measure in one period. Periods that nobody asked for keep to fewer. */
enum { PERIODS_MOST = 100000, PERIODS_MOST_CELLS = 1000000, PERIODS_MOST_CELLS_UNASKED = 5000 };

typedef struct PeriodSettings {
    double length, cycle, start_hour; /* NAN where not set */
    double warmup, horizon, customers;
    int length_line, cycle_line;
    bool are_required, are_read, has_histograms;
} PeriodSettings;

/* Fills model->periods, or fails. */
void periods_plan(AlgSim *sim, Model *model, const PeriodSettings *settings);
/* Fails if a window whose length was not known has reached too many. */
void periods_check_count(AlgSim *sim, const Model *model, size_t count, int line);

/* Periods count from 1 here. The end of the last may be INFINITY. */
double periods_start(const PeriodPlan *plan, size_t period);
double periods_end(const PeriodPlan *plan, size_t period);
bool periods_coincide(const PeriodPlan *a, const PeriodPlan *b, size_t period);

#endif
