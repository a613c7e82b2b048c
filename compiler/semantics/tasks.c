/* What the library needs to know of each process's code: whose waits it may end, for finding
 * deadlocks while the clock runs, and how it observes, for telling a customer from a worker. */
#include "algsim/process.h"
#include "semantics/checker.h"

#include <string.h>

/* What one function's own text does. */
typedef struct TaskEffects {
    NameList releases, signals;
    LIST(const Function *) callees, started, called_in_waiting_loops;
    bool observes, observes_in_waiting_loop; /* or activates */
    bool is_endless;
} TaskEffects;

typedef struct TaskWalk {
    Checker *c;
    TaskEffects *summary;
    bool conditions_read_states;
    /* Calls of adquira that every path to this point has made and not yet matched with a sinalize.
     * A matched one is NULL. Those below `loop_base` were made outside the innermost loop. */
    ExprList held;
    size_t loop_base;
    bool waits, observes, returns, breaks; /* since the innermost loop began */
} TaskWalk;

static void note_release(TaskWalk *walk, int name) {
    ARENA_PUSH(walk->c->arena, walk->summary->releases, name);
}

/* Whether two expressions surely have one value throughout a call. */
static bool same_value(const Expr *a, const Expr *b) {
    if (a->known || b->known) return a->known && b->known && a->value.integer == b->value.integer;
    if (a->kind != b->kind || a->operands.count != b->operands.count) return false;
    if (a->kind == EXPR_ARITHMETIC) {
        for (size_t i = 0; i < a->steps.count; i++)
            if (a->steps.items[i].op != b->steps.items[i].op) return false;
    } else if (a->kind == EXPR_VARIABLE || a->kind == EXPR_ELEMENT) {
        const Symbol *symbol = a->symbol;
        bool may_change = symbol->owner->depth
                              ? symbol->assigned || symbol->by_reference || symbol->type.rank
                              : symbol->changes_in_run;
        if (symbol != b->symbol || may_change) return false;
    } else if (a->kind == EXPR_PLACE ? a->symbol != b->symbol : a->kind != EXPR_TO_REAL) {
        return false;
    }
    for (size_t i = 0; i < a->operands.count; i++)
        if (!same_value(a->operands.items[i], b->operands.items[i])) return false;
    return true;
}

static bool gives_back(TaskWalk *walk, const Expr *signal) {
    enum { MOST_COMPARED = 64 };
    for (size_t i = walk->held.count; i > walk->loop_base && walk->held.count - i < MOST_COMPARED;
         i--) {
        const Expr *taken = walk->held.items[i - 1];
        bool same = taken && taken->operands.count == signal->operands.count;
        for (size_t at = 0; same && at < signal->operands.count; at++)
            same = same_value(taken->operands.items[at], signal->operands.items[at]);
        if (!same) continue;
        walk->held.items[i - 1] = NULL;
        return true;
    }
    return false;
}

static void walk_operation(TaskWalk *walk, Expr *call) {
    const Expr *first = call->operands.count ? call->operands.items[0] : NULL;
    const Symbol *place = first && first->kind == EXPR_PLACE ? first->symbol : NULL;
    if (place && place->kind != SYMBOL_MEASURE && walk->conditions_read_states)
        note_release(walk, ALGSIM_RELEASES_CONDITIONS);
    if (place && place->kind == SYMBOL_CENTRE) note_release(walk, ALGSIM_RELEASES_NETWORK);
    if (place && (place->kind == SYMBOL_CHANNEL ||
                  (call->operation == OPERATION_SIGNAL && !gives_back(walk, call))))
        note_release(walk, place->number);
    if (call->operation == OPERATION_SIGNAL && place)
        ARENA_PUSH(walk->c->arena, walk->summary->signals, place->number);
    if (call->operation == OPERATION_SIGNAL && !place)
        note_release(walk, ALGSIM_RELEASES_CONDITIONS);
    switch (call->operation) {
    case OPERATION_CANCEL:
    case OPERATION_CLOSE: note_release(walk, ALGSIM_RELEASES_ALL); break;
    case OPERATION_GIVE_UP: walk->returns = true; break;
    case OPERATION_OBSERVE: walk->observes = true; break;
    case OPERATION_ACQUIRE: ARENA_PUSH(walk->c->arena, walk->held, call); /* fall through */
    case OPERATION_HOLD:
    case OPERATION_JOIN:
    case OPERATION_JOIN_FIRST:
    case OPERATION_REQUEST:
    case OPERATION_VISIT:
    case OPERATION_SEND:
    case OPERATION_RECEIVE:
    case OPERATION_AWAIT: walk->waits = true; break;
    default: break;
    }
}

static void walk_expr(TaskWalk *walk, Expr *expr) {
    if (!expr || expr->known) return;
    LIST_EACH (operand, expr->operands) walk_expr(walk, *operand);
    if (expr->kind == EXPR_OPERATION) walk_operation(walk, expr);
    if ((expr->kind == EXPR_MESSAGE || expr->kind == EXPR_ENTER) && walk->conditions_read_states)
        note_release(walk, ALGSIM_RELEASES_CONDITIONS);
    walk->waits |=
        expr->kind == EXPR_ENTER || (expr->kind == EXPR_MESSAGE && expr->type.kind != TYPE_VOID);
    if (expr->kind == EXPR_ACTIVATE || expr->kind == EXPR_MESSAGE) {
        ARENA_PUSH(walk->c->arena, walk->summary->started, expr->symbol->function);
        walk->observes = true;
    } else if (expr->kind == EXPR_CALL || expr->kind == EXPR_ENTER) {
        const Function *callee = expr->symbol->function;
        ARENA_PUSH(walk->c->arena, walk->summary->callees, callee);
        walk->waits |= callee->facts->effects & DOES(WAITS);
        walk->returns |= callee->facts->effects & DOES(GIVES_UP);
    }
}

static bool walk_block(TaskWalk *walk, const Block *block);

/* Branches exclude one another, so each starts from what was held before them. One that leaves the
 * function does not affect what follows. */
static void walk_choice(TaskWalk *walk, const Stmt *stmt) {
    size_t first =
        walk->held.count > walk->loop_base + 64 ? walk->held.count - 64 : walk->loop_base;
    size_t count = walk->held.count - first;
    LIST_EACH (branch, stmt->branches) walk_expr(walk, branch->condition);
    if (!count) {
        LIST_EACH (branch, stmt->branches) walk_block(walk, branch->body);
        if (stmt->body) walk_block(walk, stmt->body);
        return;
    }
    size_t size = count * sizeof(Expr *);
    Expr **before =
        arena_copy(walk->c->arena, walk->held.items + first, count, count, sizeof(Expr *));
    Expr **after = arena_copy(walk->c->arena, before, count, count, sizeof(Expr *));
    for (size_t i = 0; i < stmt->branches.count + (stmt->body != NULL); i++) {
        memcpy(walk->held.items + first, before, size);
        if (!walk_block(walk, i < stmt->branches.count ? stmt->branches.items[i].body : stmt->body))
            continue;
        for (size_t at = 0; at < count; at++)
            if (!walk->held.items[first + at]) after[at] = NULL;
    }
    memcpy(walk->held.items + first, after, size);
}

/* True if the loop never ends. */
static bool walk_loop(TaskWalk *walk, const Stmt *stmt) {
    TaskWalk outer = *walk;
    TaskEffects *summary = walk->summary;
    size_t first_callee = summary->callees.count;
    walk->loop_base = walk->held.count;
    walk->waits = walk->observes = walk->returns = walk->breaks = false;
    walk_expr(walk, stmt->value);
    walk_block(walk, stmt->body);
    summary->observes_in_waiting_loop |= walk->waits && walk->observes;
    if (walk->waits && first_callee < summary->callees.count) {
        for (size_t i = first_callee; i < summary->callees.count; i++)
            ARENA_PUSH(walk->c->arena, summary->called_in_waiting_loops, summary->callees.items[i]);
        summary->callees.count = first_callee;
    }
    bool is_endless = stmt->kind != STMT_FOR && stmt->value->known && !walk->returns &&
                      !walk->breaks && stmt->value->value.integer == (stmt->kind == STMT_WHILE);
    walk->loop_base = outer.loop_base;
    walk->waits |= outer.waits;
    walk->observes |= outer.observes;
    walk->returns |= outer.returns;
    walk->breaks = outer.breaks;
    return is_endless;
}

/* False if it surely ends by leaving the function. */
static bool walk_block(TaskWalk *walk, const Block *block) {
    size_t held = walk->held.count;
    bool goes_on = true;
    LIST_EACH (each, block->statements) {
        const Stmt *stmt = *each;
        if (stmt->kind == STMT_SUBPROGRAM || stmt->kind == STMT_DECLARATION ||
            stmt->kind == STMT_NOTHING)
            continue;
        if (stmt->kind == STMT_VARIABLE)
            LIST_EACH (size, stmt->sizes) walk_expr(walk, *size);
        walk_expr(walk, stmt->target);
        walk_expr(walk, stmt->limit);
        walk_expr(walk, stmt->step);
        walk->waits |= stmt->may_wait;
        if (stmt->kind == STMT_IF || stmt->kind == STMT_ATOMIC)
            walk_choice(walk, stmt);
        else if (stmt->body)
            walk->summary->is_endless |= walk_loop(walk, stmt) && !walk->returns;
        else
            walk_expr(walk, stmt->value);
        walk->breaks |= stmt->kind == STMT_BREAK;
        walk->returns |= stmt->kind == STMT_RETURN;
        goes_on &= stmt->kind != STMT_RETURN;
    }
    walk->held.count = held;
    return goes_on;
}

static bool conditions_read_states(const Checker *c) {
    if (c->atomics.count) return true;
    LIST_EACH (condition, c->conditions) {
        for (size_t i = condition->first; i < condition->end; i++) {
            const Use *use = &condition->function->facts->uses.items[i];
            if ((use->callee ? use->callee->facts->effects : use->effects) & DOES(STATE))
                return true;
        }
    }
    return false;
}

static void summarise(TaskWalk walk, const Function *function) {
    if (function->body) walk_block(&walk, function->body);
    if (!function->body && function->facts->formula)
        walk_expr(&walk, function->facts->formula->expr);
    walk.summary->observes = walk.observes;
    LIST_EACH (use, function->facts->uses)
        if (use->assigns && use->variable->watched) note_release(&walk, ALGSIM_RELEASES_CONDITIONS);
    LIST_EACH (use, function->facts->uses)
        if (use->assigns && use->variable->followed) note_release(&walk, ALGSIM_RELEASES_NETWORK);
}

/* A search of the calls from some functions. Its marks are the number of the search. */
typedef struct Closure {
    Checker *c;
    const TaskEffects *summaries;
    size_t number, *function_marks, *name_marks;
    LIST(const Function *) pending;
    NameList releases;
    bool observes, repeats;
} Closure;

static void reach(Closure *closure, const Function *function) {
    if (closure->function_marks[function->id] == closure->number) return;
    closure->function_marks[function->id] = closure->number;
    ARENA_PUSH(closure->c->arena, closure->pending, function);
}

static void begin_search(Closure *closure) {
    closure->number++;
    closure->releases = (NameList){0};
    closure->observes = closure->repeats = false;
}

static void add_release(Closure *closure, int name) {
    size_t *mark = &closure->name_marks[name - ALGSIM_RELEASES_ALL];
    if (*mark != closure->number) ARENA_PUSH(closure->c->arena, closure->releases, name);
    *mark = closure->number;
}

/* Goes through calls, gathering the semaphores that are signalled; or, with `started`, through
 * ative and messages as well, gathering all that is released. */
static void search(Closure *closure, bool started) {
    while (closure->pending.count) {
        const TaskEffects *summary =
            &closure->summaries[closure->pending.items[--closure->pending.count]->id];
        LIST_EACH (callee, summary->callees) reach(closure, *callee);
        LIST_EACH (callee, summary->called_in_waiting_loops) {
            reach(closure, *callee);
            closure->repeats |= (*callee)->facts->effects & (DOES(OBSERVES) | DOES(ACTIVATES));
        }
        closure->observes |= summary->observes;
        closure->repeats |= summary->observes_in_waiting_loop;
        NameList names = started ? summary->releases : summary->signals;
        LIST_EACH (name, names) add_release(closure, *name);
        if (started)
            LIST_EACH (process, summary->started) reach(closure, *process);
    }
}

static bool uses_centres(const NameList *releases) {
    LIST_EACH (name, *releases)
        if (*name == ALGSIM_RELEASES_NETWORK) return true;
    return false;
}

static void describe_process(Closure *closure, Function *process, bool actions_observe) {
    begin_search(closure);
    reach(closure, process);
    search(closure, true);
    process->releases = closure->releases;
    begin_search(closure);
    reach(closure, process);
    search(closure, false);
    process->signals = closure->releases;
    bool observes = closure->observes || (actions_observe && uses_centres(&process->releases));
    if (closure->summaries[process->id].is_endless)
        process->traits |= ALGSIM_PROCESS_IS_ENDLESS;
    else if (observes)
        process->traits |= ALGSIM_PROCESS_OBSERVES;
    if (closure->repeats) process->traits |= ALGSIM_PROCESS_REPEATS;
}

void analyse_tasks(Checker *c) {
    const Program *program = c->program;
    if (c->unit->error_count || !(c->plan->flags & ALGSIM_USES_PROCESSES)) return;
    TaskEffects *summaries = NEW_ARRAY(c->arena, TaskEffects, program->functions.count);
    bool reads_states = conditions_read_states(c), actions_observe = false;
    LIST_EACH (function, program->functions)
        if ((*function)->facts->in_run)
            summarise((TaskWalk){.c = c,
                                 .summary = &summaries[(*function)->id],
                                 .conditions_read_states = reads_states},
                      *function);

    size_t names = QUEUE_FIRST_LINE + (c->plan->queue ? c->plan->queue->lines.count : 0) +
                   c->plan->named.count;
    Closure closure = {.c = c,
                       .summaries = summaries,
                       .function_marks = NEW_ARRAY(c->arena, size_t, program->functions.count),
                       .name_marks =
                           NEW_ARRAY(c->arena, size_t, names + (size_t)-ALGSIM_RELEASES_ALL)};
    begin_search(&closure);
    if (reads_states) add_release(&closure, ALGSIM_RELEASES_CONDITIONS);
    LIST_EACH (stage, c->plan->stages) reach(&closure, (*stage)->function);
    LIST_EACH (function, program->functions) {
        if ((*function)->kind != FUNCTION_MODEL) continue;
        reach(&closure, *function);
        actions_observe |= (*function)->facts->effects & DOES(OBSERVES);
    }
    search(&closure, true);
    c->plan->releases = closure.releases;
    LIST_EACH (function, program->functions)
        if ((*function)->kind == FUNCTION_PROCESS || (*function)->is_message)
            describe_process(&closure, *function, actions_observe);
}
