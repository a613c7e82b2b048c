/* The moment from which a column's times count, by which those of two files are compared. */
#ifndef DATA_ORIGIN_H
#define DATA_ORIGIN_H

#include <stdbool.h>

typedef enum DayKind { DAYS_UNKNOWN, DAYS_COUNTED, DAYS_WITHOUT_YEAR, DAYS_DATED } DayKind;

typedef struct DayOrigin {
    DayKind kind;
    double time,
        zone; /* in milliseconds: since a midnight that its kind shares, and ahead of UTC */
    bool has_zone;
    bool is_guess; /* 03/04 was read with its day first, and nothing in the file shows that */
} DayOrigin;

#endif
