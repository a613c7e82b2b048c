/* The standard normal distribution and Student's t. */
#ifndef BASE_QUANTILES_H
#define BASE_QUANTILES_H

/* The probability below z, and its inverse. Both keep their precision in the lower tail. */
double normal_cdf(double z);
double normal_quantile(double p);
/* The t that leaves `tail`, from above 0 to 0.5, above it. `freedom` is at least 1. */
double student_upper_quantile(double tail, double freedom);

#endif
