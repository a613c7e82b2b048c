#include "optimise/response.h"

#include "stats/intervals.h"

#include <math.h>

/* Student's quantile for 7 degrees of freedom that leaves 0.5% in one tail. */
static const double SETTLED = 3.5;
_Static_assert(SECTIONS == 8, "SETTLED depends on the number of sections");

Response response_constant(double value) {
    Response response;
    for (size_t i = 0; i < SECTIONS; i++) response.section[i] = value;
    return response;
}

/* Summed as deviations, so that equal sections give exactly their value. */
double response_value(const Response *response) {
    double sum = 0;
    for (size_t i = 0; i < SECTIONS; i++) sum += response->section[i] - response->section[0];
    return response->section[0] + sum / SECTIONS;
}

Response response_centred(Response response, double value) {
    double mean = response_value(&response);
    for (size_t i = 0; i < SECTIONS; i++)
        response.section[i] = value + (response.section[i] - mean);
    return response;
}

Response response_difference(const Response *a, const Response *b) {
    Response difference;
    for (size_t i = 0; i < SECTIONS; i++) difference.section[i] = a->section[i] - b->section[i];
    return difference;
}

Response response_joined(const Response *earlier, const Response *later, double share) {
    if (isnan(earlier->section[0])) return *later;
    Response joined = *earlier;
    if (isnan(later->section[0])) return joined;
    for (size_t i = 0; i < SECTIONS; i++)
        joined.section[i] += share * (later->section[i] - earlier->section[i]);
    return joined;
}

static double standard_error(const Response *response) {
    double mean = response_value(response), squares = 0;
    for (size_t i = 0; i < SECTIONS; i++)
        squares += (response->section[i] - mean) * (response->section[i] - mean);
    return sqrt(squares / (SECTIONS * (SECTIONS - 1)));
}

double response_margin(const Response *response, double confidence) {
    return level_quantile(&(Level){.confidence = confidence}, SECTIONS) * standard_error(response);
}

Estimate response_estimate(const Response *response, double confidence) {
    double value = response_value(response), margin = response_margin(response, confidence);
    return margin > 0 ? (Estimate){value, value - margin, value + margin, NAN}
                      : (Estimate){value, NAN, NAN, NAN};
}

double response_doubt(const Response *response) { return SETTLED * standard_error(response); }
