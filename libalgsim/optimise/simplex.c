/* Lemke's dual simplex method. Each variable starts at its cheaper end, which is optimal but for
 * the rows, and each pivot then mends the row that is furthest from being met. */
#include "optimise/simplex.h"

#include "base/arena.h"

#include <math.h>

static const double TINY = 1e-9;

/* Each row gives a basic variable in terms of the others, its constant last. The last row is the
 * cost. Variables past the program's own are the slacks of its rows and of its ceilings. */
typedef struct Tableau {
    size_t rows, columns;
    double *cells;
    size_t *row_variable, *column_variable;
} Tableau;

static double *row_of(const Tableau *tableau, size_t row) {
    return tableau->cells + row * (tableau->columns + 1);
}

/* A variable of negative cost is measured down from its ceiling. */
static Tableau tableau_of(Arena *arena, const LinearProgram *program) {
    size_t columns = program->columns, rows = program->rows + columns;
    Tableau tableau = {rows, columns, NEW_ARRAY(arena, double, (rows + 1) * (columns + 1)),
                       NEW_ARRAY(arena, size_t, rows), NEW_ARRAY(arena, size_t, columns)};
    for (size_t i = 0; i < rows; i++) tableau.row_variable[i] = columns + i;
    for (size_t i = 0; i < program->rows; i++) row_of(&tableau, i)[columns] = -program->floor[i];
    for (size_t j = 0; j < columns; j++) {
        bool is_flipped = program->cost[j] < 0;
        for (size_t i = 0; i < program->rows; i++) {
            double entry = program->matrix[i * columns + j];
            row_of(&tableau, i)[j] = is_flipped ? -entry : entry;
            if (is_flipped) row_of(&tableau, i)[columns] += entry * program->ceiling[j];
        }
        row_of(&tableau, program->rows + j)[j] = -1;
        row_of(&tableau, program->rows + j)[columns] = program->ceiling[j];
        row_of(&tableau, rows)[j] = fabs(program->cost[j]);
        tableau.column_variable[j] = j;
    }
    return tableau;
}

static void pivot(Tableau *tableau, size_t leaving, size_t entering) {
    double *own = row_of(tableau, leaving), entry = own[entering];
    for (size_t j = 0; j <= tableau->columns; j++) own[j] /= -entry;
    own[entering] = 1 / entry;
    for (size_t i = 0; i <= tableau->rows; i++) {
        double *row = row_of(tableau, i), factor = row[entering];
        if (i == leaving || factor == 0) continue;
        row[entering] = 0;
        for (size_t j = 0; j <= tableau->columns; j++) row[j] += factor * own[j];
    }
    size_t variable = tableau->row_variable[leaving];
    tableau->row_variable[leaving] = tableau->column_variable[entering];
    tableau->column_variable[entering] = variable;
}

static bool reach_feasibility(Tableau *tableau, size_t most_pivots) {
    size_t last = tableau->columns;
    for (size_t pivots = 0; pivots < most_pivots; pivots++) {
        size_t leaving = 0, entering = last;
        for (size_t i = 1; i < tableau->rows; i++)
            if (row_of(tableau, i)[last] < row_of(tableau, leaving)[last]) leaving = i;
        const double *row = row_of(tableau, leaving), *cost = row_of(tableau, tableau->rows);
        if (row[last] > -TINY) return true;
        for (size_t j = 0; j < last; j++)
            if (row[j] > TINY &&
                (entering == last || cost[j] / row[j] < cost[entering] / row[entering]))
                entering = j;
        if (entering == last) return false;
        pivot(tableau, leaving, entering);
    }
    return false;
}

bool simplex_solve(const LinearProgram *program, double most_work, double *x) {
    size_t columns = program->columns, rows = program->rows + columns;
    double affordable = most_work / (double)(rows * columns);
    if (affordable < (double)columns) return false;
    Arena arena = {0};
    Tableau tableau = tableau_of(&arena, program);
    /* A degenerate program may cycle. */
    bool solved = reach_feasibility(&tableau, (size_t)fmin(affordable, 10 * (double)rows));
    for (size_t j = 0; j < columns; j++) x[j] = 0;
    for (size_t i = 0; i < rows; i++)
        if (tableau.row_variable[i] < columns)
            x[tableau.row_variable[i]] = row_of(&tableau, i)[columns];
    for (size_t j = 0; j < columns; j++)
        if (program->cost[j] < 0) x[j] = program->ceiling[j] - x[j];
    arena_free(&arena);
    return solved;
}
