#include "data/calendar.h"

#include "data/cell.h"
#include "data/names.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static bool heads_days(const char *heading) {
    CellWord word = cell_word(&heading);
    heading += strspn(heading, " ");
    return (!*heading || *heading == '(') &&
           (!strcmp(word.text, "data") || !strcmp(word.text, "dia") || !strcmp(word.text, "date") ||
            !strcmp(word.text, "day"));
}

void calendar_start(Calendar *calendar, const Row *header, const Row *first, size_t wanted_index) {
    for (size_t i = 0; i < first->filled; i++) {
        const char *heading = row_cell(header, i);
        CellTime time;
        bool is_time = cell_time(row_cell(first, i), &time), is_date = is_time && time.has_date;
        bool gives_days = i != wanted_index && !(is_time && time.has_time) &&
                          ((is_date && i + 1 == wanted_index) ||
                           (!calendar->day_position && heads_days(heading)));
        if (gives_days) calendar->day_position = i + 1;
        if (gives_days || is_date) LIST_PUSH(calendar->columns, (DateColumn){.index = i});
        if (!is_date) continue;
        if (!calendar->origin.has_date || time.has_time > calendar->origin.has_time)
            calendar->origin = time;
        calendar->stated |= heading_formats(heading) & (FORMAT_DAY_FIRST | FORMAT_MONTH_FIRST);
    }
}

void calendar_add(Calendar *calendar, const Row *row, size_t index) {
    LIST_EACH (column, calendar->columns) {
        const char *cell = row_cell(row, column->index);
        /* A date may be written only in the first row of its day. */
        if (!*cell) continue;
        if (column->length && !strncmp(cell, column->last, column->length) &&
            !is_digit(cell[column->length]))
            continue;
        Date date;
        const char *end = cell_date(cell, &date);
        size_t length = end ? (size_t)(end - cell) : strlen(cell);
        column->length = length < sizeof column->last ? length : 0;
        memcpy(column->last, cell, column->length);
        double number = NAN;
        if (!end && !(cell_number(cell, DECIMAL_POINT, &number) && number == floor(number) &&
                      fabs(number) < 1e6))
            number = NAN;
        if (column->index + 1 == calendar->day_position)
            LIST_PUSH(calendar->days, (DayStart){index, end ? date : (Date){0}, number});
        if (!end) continue;
        calendar->has_several |= !date_equals(date, calendar->origin.date);
        if (!calendar->shown && !date.is_ordered)
            calendar->shown = date.month > 12 ? FORMAT_DAY_FIRST
                              : date.day > 12 ? FORMAT_MONTH_FIRST
                                              : 0;
    }
}

void calendar_free(Calendar *calendar) {
    free(calendar->columns.items);
    free(calendar->days.items);
}

static unsigned order_of(const Calendar *calendar) {
    bool is_stated = calendar->stated == FORMAT_DAY_FIRST || calendar->stated == FORMAT_MONTH_FIRST;
    return is_stated ? calendar->stated : calendar->shown;
}

bool calendar_is_ambiguous(const Calendar *calendar, Date date) {
    return calendar->has_several && !order_of(calendar) && !date.is_ordered &&
           date.month != date.day;
}

static Date ordered(const Calendar *calendar, Date date) {
    if (date.is_ordered || order_of(calendar) == FORMAT_MONTH_FIRST) return date;
    return (Date){date.year, date.day, date.month, true};
}

static double since_epoch(Date date) {
    enum { A_LEAP_YEAR = 2000 };
    struct tm parts = {.tm_year = (date.year ? date.year : A_LEAP_YEAR) - 1900,
                       .tm_mon = date.month - 1,
                       .tm_mday = date.day};
    time_t seconds = timegm(&parts);
    return parts.tm_mon == date.month - 1 ? (double)seconds * SECOND : NAN;
}

double calendar_midnight(const Calendar *calendar, Date date) {
    double origin = since_epoch(ordered(calendar, calendar->origin.date));
    return since_epoch(ordered(calendar, date)) - (isnan(origin) ? 0 : origin);
}

bool calendar_needs_year(const Calendar *calendar, Date date) {
    Date origin = ordered(calendar, calendar->origin.date);
    if (date.year || origin.year) return !date.year || !origin.year;
    return (ordered(calendar, date).month <= 2) != (origin.month <= 2);
}

DayOrigin calendar_origin(const Calendar *calendar) {
    const CellTime *first = &calendar->origin;
    if (!first->has_date) return (DayOrigin){.kind = DAYS_COUNTED};
    Date date = first->date;
    return (DayOrigin){.kind = date.year ? DAYS_DATED : DAYS_WITHOUT_YEAR,
                       .time = since_epoch(ordered(calendar, date)),
                       .zone = first->zone,
                       .has_zone = first->has_zone,
                       .is_guess =
                           !order_of(calendar) && !date.is_ordered && date.month != date.day};
}
