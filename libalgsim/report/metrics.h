/* What each metric is called, and where a metric that the user names is in the results. */
#ifndef REPORT_METRICS_H
#define REPORT_METRICS_H

#include "base/language.h"
#include "stats/results.h"

typedef enum Quantity {
    QUANTITY_TIME,
    QUANTITY_RATE,
    QUANTITY_COUNT,
    QUANTITY_CUSTOMERS, /* a time average of a count */
    QUANTITY_FRACTION,
    QUANTITY_OWN /* of a measure, whose unit only its author knows */
} Quantity;

#define NO_ESTIMATE ((Estimate){NAN, NAN, NAN, NAN})

const char *metric_label(AlgSimMetric metric, Language language);
Quantity metric_quantity(AlgSimMetric metric);
bool metric_applies(const Figures *figures, AlgSimMetric metric);
Estimate metric_estimate(const Figures *figures, AlgSimMetric metric);

/* The metric that leads a sweep's table and plot. Its texts are in the arena. */
typedef struct ChosenMetric {
    const char *owner, *word; /* as in caixa.idosos and espera_media */
    const char *label;
    Quantity quantity;
    bool found;
    Estimate estimate;
} ChosenMetric;
/* `name` is as in a program; NULL chooses rede.resposta_media or, where no customer crosses the
 * network, the first own measure or centre. */
ChosenMetric metric_choose(Arena *arena, const Results *results, const char *name,
                           Language language);
/* Why that name was not found, and what would do. */
const char *metric_complaint(Arena *arena, const Results *results, const char *name,
                             Language language);

#endif
