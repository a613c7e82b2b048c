/* What an `otimize` says. Its procedures go in; its variables come out, and for any one design the
 * objective and the slack of each requirement. */
#ifndef OPTIMISE_PROBLEM_H
#define OPTIMISE_PROBLEM_H

#include "algsim/optimise.h"
#include "program/session.h"

/* A scalar, or one element. A design gives it a position, from 0 to `last`, among its values. */
typedef struct Variable {
    const char *name;  /* with its indices */
    const char *array; /* where a whole one is varied; else NULL */
    bool is_real;
    double lowest, step;
    int64_t last, start;
} Variable;

typedef struct Problem {
    const AlgSimProblem *code;
    Scenario *scenario;
    int line;
    Arena arena;
    LIST(Variable) variables;
} Problem;

/* The objective or a requirement, for one design. An equality has one for each side. */
typedef struct Term {
    double output; /* the cost to minimise; or the slack, which is met unless negative */
    const char *text, *counter;
    int64_t index;
    double value, bound;
    double margin; /* from a confirmation; else 0 */
} Term;
enum { OBJECTIVE }; /* the first term */
typedef LIST(Term) Terms;

/* What the calls of algsim/optimise.h add to, while Scenario.clauses points here. */
typedef struct Clauses {
    Problem *problem;
    bool lists_variables;
    LIST(AlgSimWord *) words;
    Terms terms;
} Clauses;

void clauses_free(Clauses *clauses);
/* These two leave `clauses` to be freed, even when they fail. The second sets the variables, and
 * gives the terms that need no simulation; the objective is NAN if it does. */
void problem_list_variables(AlgSim *sim, Clauses *clauses);
void problem_apply(AlgSim *sim, Clauses *clauses, const int64_t *point);

double variable_value(const Variable *variable, int64_t position);

#endif
