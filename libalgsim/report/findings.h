/* What a reader should be told about a set of results: the bottleneck, a long array in brief, and
 * the reasons for caution. */
#ifndef REPORT_FINDINGS_H
#define REPORT_FINDINGS_H

#include "report/page.h"
#include "stats/results.h"

/* An array with more members than this is shown in brief. */
enum { FINDINGS_MOST_MEMBERS = 8 };
#define NO_CENTRE SIZE_MAX

Estimate findings_metric(const Results *results, size_t centre, AlgSimMetric metric);
/* Over the members that have a value; NAN if none does. */
double findings_mean(const Results *results, const Declaration *array, AlgSimMetric metric);
/* The most (or least) loaded of `count` centres from `first`. */
size_t findings_busiest(const Results *results, size_t first, size_t count);
size_t findings_idlest(const Results *results, size_t first, size_t count);
/* NO_CENTRE where no server worked, and for differences. */
size_t findings_bottleneck(const Results *results);
/* The busiest of a centre's teams; NULL where it has none. */
const Centre *findings_busiest_team(const Results *results, size_t centre);
/* NAN where it does not apply. */
double findings_of_team(const Results *results, const Centre *team, AlgSimMetric metric);
const char *findings_declared_name(Page *page, const Declaration *declared);

bool findings_has_exact(const Results *results);
/* Of a centre or the network; a run that never settles counts too. */
bool findings_has_overload(const Results *results);
/* Whether its limite or a trace ended it while the window went on. */
bool findings_ran_dry(const Results *results, const Source *source);
/* Customers who could not be followed to their end, per replication. */
double findings_unfinished(const Results *results);
/* The sentence about an overloaded centre or array; NULL for any other declaration. */
const char *findings_overload(Page *page, const Results *results, const Declaration *declared);

#endif
