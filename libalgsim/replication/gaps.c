#include "replication/gaps.h"

/* The classes whose arrivals make a row: one, or all of a centre's. */
typedef struct Classes {
    const Visit *first;
    size_t count;
} Classes;

void gaps_count_arrivals(Recorder *recorder, size_t batch, int64_t count, Ticks last) {
    Accumulator *accumulator = recorder->accumulator;
    recorder->arrivals += count;
    recorder->last_arrival = ticks_max(recorder->last_arrival, last);
    accumulator->arrivals += count;
    Slice slice = {.batch = batch}; /* a period's mean interval needs no gaps */
    accumulator_add(accumulator, slice, recorder->row, SUM_GAPS, (double)count);
    if (recorder->total_row != recorder->row)
        accumulator_add(accumulator, slice, recorder->total_row, SUM_GAPS, (double)count);
}

static Ticks first_arrival(const Accumulator *accumulator, Classes classes, size_t batch) {
    Ticks first = TICKS_NEVER;
    for (size_t i = 0; i < classes.count; i++)
        first =
            ticks_min(first, accumulator->recorders[classes.first[i].row]->first_arrivals[batch]);
    return first;
}

static bool has_arrivals(const Accumulator *accumulator, Classes classes) {
    for (size_t batch = 1; batch <= accumulator->window.batch_count; batch++)
        if (first_arrival(accumulator, classes, batch) != TICKS_NEVER) return true;
    return false;
}

/* The next arrival is awaited for 100 of the row's mean gaps, but at most 4 windows; and then for
 * as long as 500 arrivals took at all centres, which gives a very short window its due. Visits that
 * have yet to be added can only make it sooner. */
static bool is_in_time(const Accumulator *accumulator, Classes classes, Ticks arrival) {
    const Window *window = &accumulator->window;
    int64_t own = 0;
    for (size_t i = 0; i < classes.count; i++)
        own += accumulator->recorders[classes.first[i].row]->arrivals;
    double of_row = (double)ticks_max(own, 25),
           of_all = (double)ticks_max(accumulator->arrivals, 1);
    double length = (double)(window->close - window->plan.start);
    return arrival < TICKS_FAR && (double)(arrival - window->close) * of_row * of_all <=
                                      (100 * of_all + 500 * of_row) * length;
}

static bool awaits(Accumulator *accumulator, Classes classes, Ticks now, ClassIsActive *is_active,
                   void *engine) {
    size_t after = accumulator->window.batch_count + 1;
    if (first_arrival(accumulator, classes, after) != TICKS_NEVER) return false;
    bool may_arrive = false;
    for (size_t i = 0; i < classes.count && !may_arrive; i++)
        may_arrive = is_active(engine, classes.first[i].class_id);
    if (!may_arrive) return false;
    for (size_t i = 0; i < classes.count; i++)
        recorder_flush(accumulator->recorders[classes.first[i].row]);
    return first_arrival(accumulator, classes, after) == TICKS_NEVER &&
           is_in_time(accumulator, classes, now) && has_arrivals(accumulator, classes);
}

bool gaps_await_arrival(Accumulator *accumulator, Ticks now, ClassIsActive *is_active,
                        void *engine) {
    const Model *model = accumulator->model;
    for (; accumulator->gap_centre < model->centres.count; accumulator->gap_centre++) {
        const Centre *centre = &model->centres.items[accumulator->gap_centre];
        Classes all = {centre->visits.items, centre->visits.count};
        for (; accumulator->gap_class < all.count; accumulator->gap_class++)
            if (awaits(accumulator, (Classes){all.first + accumulator->gap_class, 1}, now,
                       is_active, engine))
                return true;
        if (all.count > 1 && awaits(accumulator, all, now, is_active, engine)) return true;
        accumulator->gap_class = 0;
    }
    return false;
}

/* Every arrival has counted as a gap, and the last may prove to be none. */
static void add_gaps(Accumulator *accumulator, Classes classes, size_t row) {
    size_t batch = accumulator->window.batch_count;
    Ticks next = first_arrival(accumulator, classes, batch + 1);
    if (!is_in_time(accumulator, classes, next)) next = TICKS_NEVER;
    for (; batch > 0; batch--) {
        Slice slice = {.batch = batch};
        Ticks first = first_arrival(accumulator, classes, batch);
        if (first == TICKS_NEVER) continue;
        if (next == TICKS_NEVER) {
            next = 0;
            for (size_t i = 0; i < classes.count; i++)
                next = ticks_max(next, accumulator->recorders[classes.first[i].row]->last_arrival);
            accumulator_add(accumulator, slice, row, SUM_GAPS, -1);
        }
        accumulator_add(accumulator, slice, row, SUM_GAP_TIME,
                        (double)(next - first) * accumulator->unit);
        next = first;
    }
}

void gaps_finish(Accumulator *accumulator) {
    LIST_EACH (centre, accumulator->model->centres) {
        for (size_t i = 0; i < centre->visits.count; i++)
            add_gaps(accumulator, (Classes){&centre->visits.items[i], 1},
                     centre->visits.items[i].row);
        if (centre->visits.count > 1)
            add_gaps(accumulator, (Classes){centre->visits.items, centre->visits.count},
                     centre->row);
    }
}
