/* The text of one cell goes in; the duration, clock time or timestamp that it spells comes out. */
#ifndef DATA_TIMES_H
#define DATA_TIMES_H

#include <stdbool.h>

/* Times are kept in milliseconds, in which those of a log are whole and so add up exactly. */
enum { SECOND = 1000, MINUTE = 60 * SECOND, HOUR = 60 * MINUTE, DAY = 24 * HOUR };

typedef struct Date {
    int year; /* 0 where none is written */
    /* Unless the spelling shows which is which, as in 2024-03-04, the month is the first written.
     */
    int month, day;
    bool is_ordered;
} Date;

typedef struct CellTime {
    Date date;
    double time; /* since midnight, or the length of a duration */
    double zone; /* ahead of UTC */
    bool has_date, has_time, has_zone;
    bool is_short;   /* 2:30, read here as hours and minutes */
    bool is_elapsed; /* 90 s, which no clock shows */
} CellTime;

/* Returns the end of the date that starts the text, or NULL. */
const char *cell_date(const char *text, Date *date);
bool cell_time(const char *text, CellTime *time);
/* A number or a time. */
bool cell_is_value(const char *text);

/* The length of a unit such as "min" or "horas", or 0 for any other text. */
double time_unit(const char *name);

#endif
