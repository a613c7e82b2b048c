#include "optimise/problem.h"

#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { MOST_VARIABLES = 1000, MOST_TERMS = 10000 };
static const double LARGEST = 1e15, MOST_VALUES = 1e9;
/* Sums of steps such as 0.1 meet a bound that they meet on paper. */
static const double ROUNDING = 1e-12;
static const double HUGE_SLACK = 1e100;

static Clauses *clauses_of(AlgSim *sim) {
    if (sim != &sim->scenario->sim || !sim->scenario->clauses)
        FAIL(sim, 0, "esta chamada só vale dentro de otimize",
             "this call is only for inside otimize");
    return sim->scenario->clauses;
}

double variable_value(const Variable *variable, int64_t position) {
    double value = variable->lowest + (double)position * variable->step;
    if (!variable->is_real) return value;
    char digits[32];
    snprintf(digits, sizeof digits, "%.15g", value);
    return fabs(value) < ROUNDING * variable->step * (double)position ? 0 : strtod(digits, NULL);
}

static int64_t last_position(AlgSim *sim, const char *name, double lowest, double highest,
                             double step, int line) {
    if (!(fabs(lowest) <= LARGEST && fabs(highest) <= LARGEST))
        FAIL(sim, line, "os limites de '%s' devem ficar entre -1e15 e 1e15",
             "the limits of '%s' must lie between -1e15 and 1e15", name);
    if (lowest > highest)
        FAIL(sim, line, "'%s' não tem nenhum valor de %.10g ate %.10g",
             "'%s' has no value from %.10g to %.10g", name, lowest, highest);
    if (!(step > 0 && step <= LARGEST))
        FAIL(sim, line, "o passo de '%s' deve ser positivo e finito, e é %.10g",
             "the step of '%s' must be positive and finite, and is %.10g", name, step);
    double last = floor((highest - lowest) / step * (1 + ROUNDING));
    if (last >= MOST_VALUES)
        FAIL(sim, line, "'%s' teria mais de 1e9 valores; aumente o passo",
             "'%s' would have over 1e9 values; raise the step", name);
    return (int64_t)last;
}

static const char *element_name(Arena *arena, const char *name, const AlgSimWord *lengths, int rank,
                                int64_t offset) {
    const char *indices = "";
    for (; rank-- > 0; offset /= lengths[rank].integer)
        indices =
            arena_printf(arena, "[%" PRId64 "]%s", offset % lengths[rank].integer + 1, indices);
    return arena_printf(arena, "%s%s", name, indices);
}

static void add_variable(AlgSim *sim, Clauses *clauses, Variable variable, const AlgSimWord *word,
                         int line) {
    Problem *problem = clauses->problem;
    if (problem->variables.count == MOST_VARIABLES)
        FAIL(sim, line, "otimize varia no máximo %d números", "otimize varies at most %d numbers",
             MOST_VARIABLES);
    LIST_EACH (other, clauses->words)
        if (*other == word)
            FAIL(sim, line, "'%s' já está em outro varie", "'%s' is already in another varie",
                 variable.name);
    double now = variable.is_real ? word->real : (double)word->integer;
    double position = round((now - variable.lowest) / variable.step);
    variable.start = (int64_t)fmin(fmax(position, 0), (double)variable.last);
    ARENA_PUSH(&problem->arena, problem->variables, variable);
}

void algsim_vary(AlgSim *sim, const char *name, int64_t is_real, AlgSimWord *word,
                 AlgSimArray *array, int rank, double lowest, double highest, double step,
                 int line) {
    Clauses *clauses = clauses_of(sim);
    AlgSimWord *lengths = (AlgSimWord *)array, *first = word ? word : lengths + rank;
    int64_t count = 1;
    for (int i = 0; !word && i < rank; i++) count *= lengths[i].integer;
    Variable variable = {name,    word ? NULL : name,
                         is_real, lowest,
                         step,    .last = last_position(sim, name, lowest, highest, step, line)};
    for (AlgSimWord *each = first; each < first + count; each++) {
        if (clauses->lists_variables) {
            if (array)
                variable.name = element_name(&clauses->problem->arena, name, lengths, rank,
                                             each - (lengths + rank));
            add_variable(sim, clauses, variable, each, line);
        }
        LIST_PUSH(clauses->words, each);
    }
}

void algsim_objective(AlgSim *sim, double value, int line) {
    Clauses *clauses = clauses_of(sim);
    if (!isfinite(value))
        FAIL(sim, line, "o objetivo não tem um valor finito", "the objective has no finite value");
    clauses->terms.items[OBJECTIVE].output = clauses->problem->code->maximises ? -value : value;
}

static void add_side(Clauses *clauses, Term term, int relation, double slack) {
    double size = isfinite(slack) ? fabs(term.value) + fabs(term.bound) : 0;
    double rounding = ROUNDING * size + DBL_MIN;
    if (term.value == term.bound) slack = 0;
    slack += relation & ALGSIM_RELATION_EQUAL ? rounding : -rounding;
    term.output = isinf(slack) ? copysign(HUGE_SLACK, slack) : slack;
    LIST_PUSH(clauses->terms, term);
}

void algsim_require(AlgSim *sim, const char *text, const char *counter, int64_t index, int relation,
                    double value, double bound) {
    Clauses *clauses = clauses_of(sim);
    if (clauses->terms.count > MOST_TERMS)
        FAIL(sim, clauses->problem->line, "otimize aceita no máximo %d requisitos",
             "otimize takes at most %d requirements", MOST_TERMS);
    Term term = {0, text, counter, index, value, bound, 0};
    if (!(relation & ALGSIM_RELATION_BELOW)) add_side(clauses, term, relation, value - bound);
    if (!(relation & ALGSIM_RELATION_ABOVE)) add_side(clauses, term, relation, bound - value);
}

void clauses_free(Clauses *clauses) {
    free(clauses->words.items);
    free(clauses->terms.items);
    *clauses = (Clauses){.problem = clauses->problem};
}

void problem_list_variables(AlgSim *sim, Clauses *clauses) {
    sim->scenario->clauses = clauses;
    clauses->lists_variables = true;
    clauses->problem->code->vary(sim);
    if (!clauses->words.count)
        FAIL(sim, clauses->problem->line, "não há o que variar: os vetores de varie estão vazios",
             "there is nothing to vary: the arrays of varie are empty");
}

void problem_apply(AlgSim *sim, Clauses *clauses, const int64_t *point) {
    const Problem *problem = clauses->problem;
    sim->scenario->clauses = clauses;
    problem->code->vary(sim);
    if (clauses->words.count != problem->variables.count)
        FAIL(sim, problem->line, "varie deve dar sempre as mesmas variáveis",
             "varie must always give the same variables");
    for (size_t i = 0; i < problem->variables.count; i++) {
        const Variable *variable = &problem->variables.items[i];
        double value = variable_value(variable, point[i]);
        *clauses->words.items[i] = variable->is_real ? (AlgSimWord){.real = value}
                                                     : (AlgSimWord){.integer = (int64_t)value};
    }
    LIST_PUSH(clauses->terms, (Term){.output = NAN});
    if (problem->code->before) problem->code->before(sim);
}
