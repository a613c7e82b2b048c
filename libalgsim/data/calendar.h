/* The rows of a file go in; what its dates have in common comes out. They are judged together, so
 * that the difference of two columns is right. */
#ifndef DATA_CALENDAR_H
#define DATA_CALENDAR_H

#include "data/origin.h"
#include "data/rows.h"
#include "data/times.h"

typedef struct DateColumn {
    size_t index;
    char last[32]; /* the text of its latest date, which the next row usually repeats */
    size_t length;
} DateColumn;

typedef struct DayStart {
    size_t row;
    Date date;     /* of this row and those below it; its month is 0 where the cell is no date */
    double number; /* where the days are counted instead; or NAN */
} DayStart;

typedef struct Calendar {
    LIST(DateColumn) columns;
    CellTime origin;  /* the first timestamp of the first row, or else its first date */
    unsigned stated;  /* FORMAT_DAY_FIRST or FORMAT_MONTH_FIRST, by a heading */
    unsigned shown;   /* the same, by the first date that can be read in only one way */
    bool has_several; /* dates that differ */

    size_t day_position; /* of the column that dates the wanted one's clock times; or 0 */
    LIST(DayStart) days;
} Calendar;

/* Finds the columns of dates in the first row of data. The header may have no cells. */
void calendar_start(Calendar *calendar, const Row *header, const Row *first, size_t wanted_index);
void calendar_add(Calendar *calendar, const Row *row, size_t index);
void calendar_free(Calendar *calendar);

/* Whether reading the date with its day first or with its month first is a guess that matters. */
bool calendar_is_ambiguous(const Calendar *calendar, Date date);
/* Milliseconds from the origin's midnight to this date's, or NAN if there is no such date. */
double calendar_midnight(const Calendar *calendar, Date date);
/* The midnight from which timestamps count. */
DayOrigin calendar_origin(const Calendar *calendar);
/* Whether the days between the origin and this date depend on a year that is not written. */
bool calendar_needs_year(const Calendar *calendar, Date date);

static inline bool date_equals(Date a, Date b) {
    return a.day == b.day && a.month == b.month && a.year == b.year && a.is_ordered == b.is_ordered;
}

#endif
