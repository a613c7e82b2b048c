/* Small, dense linear programs: the least cost . x with matrix x >= floor and 0 <= x <= ceiling. */
#ifndef OPTIMISE_SIMPLEX_H
#define OPTIMISE_SIMPLEX_H

#include <stdbool.h>
#include <stddef.h>

typedef struct LinearProgram {
    size_t rows, columns;
    double *matrix;         /* row by row, with entries of about 1 */
    double *floor;          /* by row */
    double *cost, *ceiling; /* by column; both finite */
} LinearProgram;

/* False where there is no solution, or none within so many steps of arithmetic. */
bool simplex_solve(const LinearProgram *program, double most_work, double *x);

#endif
