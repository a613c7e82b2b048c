#include "optimise/response.h"

#include <math.h>

/* Student's quantile for 7 degrees of freedom that leaves 0.5% in one tail. */
static const double SETTLED = 3.5;
_Static_assert(SECTIONS == 8, "SETTLED depends on the number of sections");

Response response_constant(double value) {
    Response response;
    for (size_t i = 0; i < SECTIONS; i++) response.section[i] = value;
    return response;
}

/* Summed as deviations, so that equal values give exactly that value. */
static double mean_of(const double *values, size_t count) {
    double sum = 0;
    for (size_t i = 0; i < count; i++) sum += values[i] - values[0];
    return values[0] + sum / (double)count;
}

static double standard_error(const double *values, size_t count) {
    double mean = mean_of(values, count), squares = 0;
    for (size_t i = 0; i < count; i++) squares += (values[i] - mean) * (values[i] - mean);
    return sqrt(squares / (double)(count * (count - 1)));
}

double margin_of_blocks(const double *values, size_t count, ConfidenceLevel *level) {
    return level_quantile(level, count) * standard_error(values, count);
}

Response response_of_blocks(const double *values, size_t count, double whole) {
    Response response;
    size_t each = count / SECTIONS;
    for (size_t i = 0; i < SECTIONS; i++) response.section[i] = mean_of(values + i * each, each);
    return response_centred(response, whole);
}

double response_value(const Response *response) { return mean_of(response->section, SECTIONS); }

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

Estimate estimate_within(double value, double margin) {
    return margin > 0 ? (Estimate){value, value - margin, value + margin, NAN}
                      : (Estimate){value, NAN, NAN, NAN};
}

Estimate response_estimate(const Response *response, double confidence) {
    ConfidenceLevel level = {.confidence = confidence};
    return estimate_within(response_value(response),
                           margin_of_blocks(response->section, SECTIONS, &level));
}

double response_doubt(const Response *response) {
    return SETTLED * standard_error(response->section, SECTIONS);
}
