/* A row goes in; the statistic that its label names, if any, comes out. */
#ifndef DATA_LABELS_H
#define DATA_LABELS_H

#include "data/rows.h"

typedef enum Statistic {
    STATISTIC_NONE,
    STATISTIC_TOTAL,
    STATISTIC_MEAN,
    STATISTIC_MAXIMUM,
    STATISTIC_MINIMUM,
    STATISTIC_MEDIAN,
    STATISTIC_DEVIATION,
    STATISTIC_VARIANCE,
    STATISTIC_COUNT,
    STATISTIC_OTHER,    /* one that is not worked out to check it, such as a percentile */
    STATISTIC_FOLLOWER, /* a label that is a statistic only below another, such as "Moda" */
} Statistic;

typedef struct Label {
    Statistic statistic;
    unsigned position; /* of its cell, from 1 */
    bool is_later;     /* than some cell of its row that is not empty */
    bool is_plain;     /* "Total" or "Total geral", and not "Reforma total" */
} Label;

/* The label is the first cell that names a statistic, or else text that starts the row. Without
 * either, its position is 0. */
Label label_of(const Row *row);

#endif
