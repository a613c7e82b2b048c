/* Both engines share the accumulator, so their agreement says nothing of it. Here it is given
 * random visits, in no order, and compared with sums made one visit and one batch at a time. */
#include "replication/accumulator.h"

#include "../unit/unit.h"
#include "models.h"

#include <math.h>
#include <stdlib.h>

enum { VISITS = 700 };

typedef struct Given {
    Ticks arrival, start, end, departure;
    Fate fate;
} Given;

/* Often exactly the end of a batch. */
static Ticks time_from(const Window *window, Ticks from, double reach) {
    Ticks time = from + (lrand48() % 4 ? (Ticks)(reach * drand48()) : 0);
    Ticks edge = window_slice(window, time, 0).last;
    return lrand48() % 8 || edge == TICKS_NEVER ? time : edge;
}

static Given random_visit(const Window *window, double stay, bool may_block) {
    Given visit = {.fate = lrand48() % 3 ? FATE_SERVED : FATE_ABANDONED};
    visit.arrival = time_from(window, 0, 1.1 * (double)window->close);
    visit.start = time_from(window, visit.arrival, stay);
    visit.end = visit.fate == FATE_SERVED ? time_from(window, visit.start, stay) : visit.start;
    visit.departure =
        visit.fate == FATE_SERVED && may_block ? time_from(window, visit.end, stay) : visit.end;
    return visit;
}

static double overlap(Ticks from, Ticks to, Ticks after, Ticks last) {
    return (double)ticks_max(ticks_min(to, last) - ticks_max(from, after), 0);
}

/* For the batch of the instants after `after`, up to `last`. */
static void add_by_hand(double *sum, Given v, Ticks after, Ticks last, double unit) {
    bool is_served = v.fate == FATE_SERVED;
    sum[SUM_QUEUE_AREA] += unit * overlap(v.arrival, v.start, after, last);
    sum[SUM_BUSY_TIME] += unit * overlap(v.start, v.end, after, last);
    sum[SUM_BLOCKED_TIME] += unit * overlap(v.end, v.departure, after, last);
    sum[SUM_PRESENT_AREA] += unit * overlap(v.arrival, v.departure, after, last);
    sum[SUM_COMPLETIONS] += is_served && v.end > after && v.end <= last;
    if (v.arrival <= after || v.arrival > last) return;
    sum[SUM_ARRIVALS]++;
    sum[is_served ? SUM_SERVED : SUM_ABANDONED]++;
    sum[is_served ? SUM_WAIT : SUM_ABANDONED_WAIT] += unit * (double)(v.start - v.arrival);
    if (!is_served) return;
    sum[SUM_WAITED] += v.start > v.arrival;
    sum[SUM_WORK] += unit * (double)(v.end - v.start);
    sum[SUM_RESPONSE] += unit * (double)(v.departure - v.arrival);
}

/* To the next arrival, where there is one. Arrivals of one instant follow their order here. */
static void add_gap_by_hand(double *sum, const Given *visits, size_t own, double unit) {
    Ticks now = visits[own].arrival, next = TICKS_NEVER;
    for (size_t i = 0; i < VISITS; i++)
        if (visits[i].arrival > now || (visits[i].arrival == now && i > own))
            next = ticks_min(next, visits[i].arrival);
    if (next == TICKS_NEVER) return;
    sum[SUM_GAPS]++;
    sum[SUM_GAP_TIME] += unit * (double)(next - now);
}

static void check_batches(const Accumulator *accumulator, const Given *visits, size_t row) {
    static const Sum checked[] = {
        SUM_ARRIVALS,     SUM_SERVED,     SUM_WAITED,         SUM_WORK,        SUM_WAIT,
        SUM_RESPONSE,     SUM_ABANDONED,  SUM_ABANDONED_WAIT, SUM_COMPLETIONS, SUM_BUSY_TIME,
        SUM_BLOCKED_TIME, SUM_QUEUE_AREA, SUM_PRESENT_AREA,   SUM_GAPS,        SUM_GAP_TIME};
    const Window *window = &accumulator->window;
    for (size_t batch = 1; batch <= window->batch_count; batch++) {
        double wanted[SUM_COUNT] = {0};
        Ticks after = window->ends[batch - 1], last = window->ends[batch];
        for (size_t i = 0; i < VISITS; i++) {
            add_by_hand(wanted, visits[i], after, last, accumulator->unit);
            if (visits[i].arrival > after && visits[i].arrival <= last)
                add_gap_by_hand(wanted, visits, i, accumulator->unit);
        }
        const double *got = accumulator->sample->batches[batch - 1].rows[row].sum;
        for (const Sum *sum = checked; sum < checked + COUNT_OF(checked); sum++)
            if (fabs(got[*sum] - wanted[*sum]) > 1e-11 * wanted[*sum])
                ck_abort_msg("batch %zu: sum %d is %.17g, not %.17g", batch, *sum, got[*sum],
                             wanted[*sum]);
    }
}

START_TEST(sums_are_those_made_by_hand) {
    Trial trial;
    trial_make(&trial, LAYOUT_SINGLE, _i);
    trial.run.horizon = trial.run.warmup + 100;
    trial.run.customers = INFINITY;
    Sample sample;
    sample_init(&sample, &trial.model, trial.batch_limit, false);
    Arena arena = {0};
    Accumulator accumulator;
    accumulator_init(&accumulator, &trial.sim, &trial.run, &sample, &arena,
                     (SimdLevel)(_i % ((int)simd_level() + 1)));
    Window *window = &accumulator.window;
    while (window->phase != PHASE_FOLLOWING) window_pass_edge(window);

    bool may_block = _i % 2;
    double stay = (double)window->close * pow(10, -4 * drand48());
    Recorder recorder;
    const Centre *centre = trial.model.centres.items;
    recorder_init(&recorder, &accumulator, centre->row, centre, may_block ? RECORDER_HAS_WORK : 0);
    Given visits[VISITS];
    for (Given *v = visits; v < visits + VISITS; v++) {
        *v = random_visit(window, stay, may_block);
        if (may_block)
            recorder_push_with_work(&recorder, v->fate, v->arrival, v->start, v->departure, v->end,
                                    v->end - v->start);
        else
            recorder_push(&recorder, v->fate, v->arrival, v->start, v->departure);
    }
    accumulator_finish(&accumulator);
    check_batches(&accumulator, visits, centre->row);
    arena_free(&arena);
    sample_free(&sample);
    model_free(&trial.model);
}
END_TEST

Suite *unit_suite(void) {
    Suite *suite = suite_create("accumulator");
    TCase *tests = tcase_create("sums");
    tcase_add_loop_test(tests, sums_are_those_made_by_hand, 0, 60);
    suite_add_tcase(suite, tests);
    return suite;
}
