/* A label alone proves nothing: "média" may be a priority, and "Max" a customer. So each run of
 * labelled rows is checked against the values above it. One that matches nothing, with data below
 * it, shows that its label is data wherever it stands. */
#include "data/summaries.h"

#include <math.h>
#include <string.h>

enum { MOST_CHECKED = 16 /* of the rows of a run */, FEWEST_TERMS = 5 };

typedef struct ColumnTotals {
    size_t first_row;
    double count, sum, square, minimum, maximum;
} ColumnTotals;

typedef struct SummaryRowSearch {
    const DataTable *table;
    size_t column;
    const double *values;
    bool is_time;
    size_t end;              /* past the last row with a value */
    unsigned data_labels;    /* 1 << Statistic */
    ColumnTotals all, group; /* of the data above, and of those since the previous run */
} SummaryRowSearch;

static void add(ColumnTotals *moments, double value) {
    if (moments->count == 0 || value < moments->minimum) moments->minimum = value;
    if (moments->count == 0 || value > moments->maximum) moments->maximum = value;
    moments->count++;
    moments->sum += value;
    moments->square += value * value;
}

/* The last place that a cell shows, if it shows decimals or seconds; or 0. */
static double last_place(const char *cell, bool is_time) {
    if (is_time) return SECOND;
    const char *mark = cell + strlen(cell);
    while (mark > cell && !strchr(".,", mark[-1])) mark--;
    return mark > cell ? pow(10, -(double)strlen(mark)) : 0;
}

/* A sheet works with what its cells hold, and saves what they show, which is rounded. */
static bool shows(double cell, double computed, double slack) {
    return fabs(cell - computed) <= fmax(0.01 * fabs(computed), slack);
}

static bool is_median(const SummaryRowSearch *search, size_t first_row, size_t row, double slack) {
    double cell = search->values[row], below = -INFINITY, above = INFINITY;
    size_t lower = 0, higher = 0, count = 0;
    for (const double *value = search->values + first_row; value < search->values + row; value++) {
        if (!isnan(*value)) count++;
        if (shows(cell, *value, slack)) continue;
        lower += *value < cell;
        higher += *value > cell;
        if (*value < cell) below = fmax(below, *value);
        if (*value > cell) above = fmin(above, *value);
    }
    if (lower + higher == count) return lower == higher && shows(cell, (below + above) / 2, slack);
    return 2 * lower <= count && 2 * higher <= count;
}

static bool matches(const SummaryRowSearch *search, const ColumnTotals *of,
                    const LabelledRow *labelled, bool at_foot) {
    Statistic statistic = labelled->label.statistic;
    double cell = search->values[labelled->row];
    if (of->count == 0 || isnan(cell)) return false;
    if (statistic == STATISTIC_TOTAL && shows(cell, of->sum, 0)) return true;
    /* Among equal values, any other is their mean and their maximum. */
    if (!at_foot && (statistic == STATISTIC_TOTAL || of->minimum == of->maximum)) return false;
    const char *text = table_cell(search->table, labelled->row, search->column);
    double slack = at_foot ? last_place(text, search->is_time) / 2 : 0;
    double mean = of->sum / of->count, squares = fmax(of->square - of->sum * mean, 0);
    double of_sample = squares / fmax(of->count - 1, 1), of_all = squares / of->count;
    switch (statistic) {
    case STATISTIC_TOTAL: return shows(cell, mean, slack) || cell == of->count;
    case STATISTIC_MEAN: return shows(cell, mean, slack) || shows(cell, of->sum, 0);
    case STATISTIC_MAXIMUM: return shows(cell, of->maximum, slack);
    case STATISTIC_MINIMUM: return shows(cell, of->minimum, slack);
    case STATISTIC_MEDIAN:
        return of == &search->group && is_median(search, of->first_row, labelled->row, slack);
    case STATISTIC_DEVIATION:
        return shows(cell, sqrt(of_sample), slack) || shows(cell, sqrt(of_all), slack);
    case STATISTIC_VARIANCE: return shows(cell, of_sample, slack) || shows(cell, of_all, slack);
    case STATISTIC_COUNT: return cell == of->count;
    default: return false;
    }
}

static bool is_confirmed(const SummaryRowSearch *search, const LabelledRow *run, size_t length,
                         bool at_foot) {
    const DataTable *table = search->table;
    bool has_value = false, has_text = false, has_match = false;
    for (size_t i = 0; i < length; i++) {
        bool is_value = !isnan(search->values[run[i].row]);
        has_value |= is_value;
        has_text |= !is_value && *table_cell(table, run[i].row, search->column);
        has_match |= i < MOST_CHECKED && (matches(search, &search->group, &run[i], at_foot) ||
                                          matches(search, &search->all, &run[i], at_foot));
    }
    if (!has_value) return (at_foot || !has_text) && !run->is_among_text;
    if (search->all.count == 0) return false;
    const size_t *numbers = table->rows.items + run->row;
    if (at_foot) return has_match || numbers[0] > numbers[-1] + 1; /* an empty row sets it apart */
    /* Among the data, one mean may match by chance, and so may one of several. */
    bool is_repeated = length > 1 && run[0].label.statistic == run[1].label.statistic;
    return has_match && (run->label.statistic == STATISTIC_TOTAL ||
                         (table->labelled.count > 1 && !is_repeated && !run->is_among_text));
}

static bool may_be_summary(const SummaryRowSearch *search, const LabelledRow *labelled) {
    return !(search->data_labels >> labelled->label.statistic & 1);
}

/* False if it finds another label that is data, and so must start again. */
static bool try_runs(SummaryRowSearch *search, Summaries *found) {
    const DataTable *table = search->table;
    search->all = search->group = (ColumnTotals){0};
    size_t row = 0, count = table->labelled.count;
    memset(found->is_summary, 0, count);
    for (size_t first = 0, length; first < count; first += length) {
        const LabelledRow *run = &table->labelled.items[first];
        length = 1;
        if (!may_be_summary(search, run) || run->label.statistic == STATISTIC_FOLLOWER) continue;
        while (first + length < count && run[length].row == run->row + length &&
               may_be_summary(search, &run[length]))
            length++;
        for (; row < run->row; row++) {
            if (isnan(search->values[row])) continue;
            add(&search->all, search->values[row]);
            add(&search->group, search->values[row]);
        }
        row += length;
        bool at_foot = row >= search->end;
        if (is_confirmed(search, run, length, at_foot)) {
            memset(found->is_summary + first, true, length);
            search->group = (ColumnTotals){.first_row = row};
        } else if (at_foot && search->all.count != 0 && !run->is_among_text) {
            found->doubtful = run->row;
        } else {
            search->data_labels |= 1U << run->label.statistic;
            return false;
        }
    }
    return true;
}

Summaries summaries_find(const DataTable *table, size_t column, const double *values,
                         bool is_time) {
    Summaries found = {memory_zeroed(table->labelled.count, sizeof(bool)), SIZE_MAX};
    SummaryRowSearch search = {table, column, values, is_time, .end = table->rows.count};
    while (search.end && isnan(values[search.end - 1])) search.end--;
    while (!try_runs(&search, &found)) {
    }
    return found;
}

bool summaries_end_in_total(const DataTable *table, size_t row, const double *values, size_t count,
                            bool is_time) {
    if (count <= FEWEST_TERMS || (table->last_row_has_key && row + 1 == table->rows.count))
        return false;
    double last = values[count - 1], sum = 0;
    for (size_t i = 0; i + 1 < count; i++) {
        if (fabs(values[i]) >= fabs(last)) return false;
        sum += values[i];
    }
    double rounding = last_place(table_cell(table, row, 0), is_time) * sqrt((double)count) / 2;
    return fabs(last - sum) <= fmin(rounding, 0.01 * fabs(sum)) + 1e-12 * fabs(sum);
}
