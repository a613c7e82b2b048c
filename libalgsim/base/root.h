/* The zero of a function of one variable. */
#ifndef BASE_ROOT_H
#define BASE_ROOT_H

/* The function is continuous, and its sign differs at a and b. The result has 12 digits. */
double root_between(double (*function)(double x, void *argument), void *argument, double a,
                    double b);

#endif
