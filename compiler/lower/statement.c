/* Statements and blocks. */
#include "lower/frame.h"

IrValue first_value(Lowering *lowering, const Stmt *stmt) {
    if (stmt->symbol->type.rank > 0)
        return stmt->sizes.count ? array_from_declaration(lowering, stmt)
                                 : lower_model_array(lowering, stmt->value);
    return stmt->value ? lower_expression(lowering, stmt->value)
                       : default_value(lowering, stmt->symbol->type.kind);
}

static void declare(Lowering *lowering, const Stmt *stmt) {
    if (stmt->symbol->record)
        initialise_field(lowering, stmt);
    else if (!stmt->symbol->known)
        variable_declare(lowering, stmt->symbol, first_value(lowering, stmt));
}

/* In s <- s + a + b the variable lets go of its text before the last join, which can then grow it
 * in place, so that building a text takes linear time. */
static void assign(Lowering *lowering, const Stmt *stmt) {
    size_t mark = held_mark(lowering);
    Type type = stmt->target->type;
    Path path = path_begin(lowering, stmt->target);
    if (assign_fields(lowering, path, stmt->value)) return;
    bool joins = is_text(type) && stmt->value->kind == EXPR_ARITHMETIC && !stmt->value->known;
    IrValue value = lower_operand(lowering, joins ? stmt->value->operands.items[0] : stmt->value);
    IrValue rest = joins ? lower_joined(lowering, stmt->value, 1) : ir_nothing();
    hand_over_operands(lowering, mark);
    Place place = path_end(lowering, path);
    if (is_boxed(type.kind)) {
        LIBRARY(lowering, CALL_object_assign, ir_sim(), place_load(lowering, place), value,
                ir_int(is_watched(stmt->target)), lower_line(lowering));
        place_announce(lowering, (Place){.followed = stmt->target->symbol->followed});
        return;
    }
    if (lowering->in_atomic && place.temporary.kind == IR_NOTHING)
        LIBRARY(lowering, CALL_atomic_log, ir_sim(),
                ir_address_value(&lowering->code, place.address), ir_int(element_of(type.kind)));
    if (word_kind(type)) frame_release(lowering, (Owned){place.address, !is_text(type)});
    place_store(lowering, place, joins ? lower_join(lowering, value, rest) : value);
}

static void evaluate(Lowering *lowering, const Expr *expr) {
    IrValue value = lower_expression(lowering, expr);
    if (!expr->type.rank) lower_release(lowering, value, word_kind(expr->type));
}

static void lower_if(Lowering *lowering, const Stmt *stmt) {
    IrBlock *after = lower_new_block(lowering);
    LIST_EACH (branch, stmt->branches) {
        IrBlock *taken = lower_new_block(lowering), *otherwise = lower_new_block(lowering);
        lower_condition(lowering, branch->condition, taken, otherwise);
        ir_start(&lowering->code, taken);
        lower_block(lowering, branch->body);
        ir_jump(&lowering->code, after);
        ir_start(&lowering->code, otherwise);
    }
    if (stmt->body) lower_block(lowering, stmt->body);
    ir_start(&lowering->code, after);
}

/* The empty block before it is where the optimiser puts what it takes out of the loop. */
IrBlock *start_loop(Lowering *lowering) {
    IrBlock *top = lower_new_block(lowering);
    ir_start(&lowering->code, lower_new_block(lowering));
    ir_start(&lowering->code, top);
    return top;
}

static void loop_body(Lowering *lowering, const Stmt *loop, IrBlock *after) {
    IrBlock *outer_exit = lowering->frame->loop_exit;
    int outer_blocks = lowering->frame->open_blocks_at_loop;
    lowering->frame->loop_exit = after;
    lowering->frame->open_blocks_at_loop = lowering->frame->open_blocks;
    lower_block(lowering, loop->body);
    lowering->frame->open_blocks_at_loop = outer_blocks;
    lowering->frame->loop_exit = outer_exit;
    lowering->code.line = loop->span.line;
}

static void lower_while(Lowering *lowering, const Stmt *stmt) {
    IrBlock *body = lower_new_block(lowering), *after = lower_new_block(lowering);
    IrBlock *top = start_loop(lowering);
    lower_condition(lowering, stmt->value, body, after);
    ir_start(&lowering->code, body);
    loop_body(lowering, stmt, after);
    ir_jump(&lowering->code, top);
    ir_start(&lowering->code, after);
}

static void lower_repeat(Lowering *lowering, const Stmt *stmt) {
    IrBlock *after = lower_new_block(lowering), *top = start_loop(lowering);
    loop_body(lowering, stmt, after);
    lower_condition(lowering, stmt->value, after, top);
    ir_start(&lowering->code, after);
}

typedef struct Counting {
    IrValue counter, first, limit, step;
    IrBlock *after;
} Counting;

static void skip_unless(Lowering *lowering, IrOp op, IrValue left, IrValue right, IrBlock *after) {
    IrBlock *next = lower_new_block(lowering);
    ir_branch(&lowering->code, op, left, right, next, after);
    ir_start(&lowering->code, next);
}

static IrBlock *counted_turn(Lowering *lowering, const Stmt *stmt, const Counting *loop) {
    IrBuilder *code = &lowering->code;
    IrValue lowest = loop->first, highest = loop->limit;
    if (loop->step.kind != IR_CONSTANT) {
        lowest = ir_binary(code, IR_MIN, loop->first, loop->limit);
        highest = ir_binary(code, IR_MAX, loop->first, loop->limit);
    } else if (loop->step.integer < 0) {
        lowest = loop->limit;
        highest = loop->first;
    }
    IrBlock *top = start_loop(lowering);
    ir_promise(code, loop->counter, lowest, highest);
    variable_receive(lowering, stmt->symbol, loop->counter);
    variable_describe(lowering, stmt->symbol, top, loop->after);
    loop_body(lowering, stmt, loop->after);
    ir_copy(code, loop->counter, ir_binary(code, IR_OFFSET, loop->counter, loop->step));
    return top;
}

/* The sums wrap round, so a loop may reach either end of the integers. */
static void count_by_one(Lowering *lowering, const Stmt *stmt, const Counting *loop) {
    IrOp within = loop->step.integer > 0 ? IR_LE : IR_GE;
    skip_unless(lowering, within, loop->counter, loop->limit, loop->after);
    IrValue past = ir_binary(&lowering->code, IR_OFFSET, loop->limit, loop->step);
    IrBlock *top = counted_turn(lowering, stmt, loop);
    ir_branch(&lowering->code, IR_NE, loop->counter, past, top, loop->after);
}

/* Goes on until the distance to the limit, which has no sign, wraps round below zero. */
static void count_by_steps(Lowering *lowering, const Stmt *stmt, const Counting *loop) {
    IrBuilder *code = &lowering->code;
    lower_fail_if_zero(lowering, loop->step, ALGSIM_FAULT_ZERO_STEP, ir_int(0));
    IrValue rises = ir_binary(code, IR_GT, loop->step, ir_int(0));
    IrValue sign =
        ir_binary(code, IR_MAX, ir_binary(code, IR_MIN, loop->step, ir_int(1)), ir_int(-1));
    IrBlock *differs = lower_new_block(lowering), *enter = lower_new_block(lowering);
    ir_branch(code, IR_EQ, loop->counter, loop->limit, enter, differs);
    ir_start(code, differs);
    ir_branch(code, IR_EQ, ir_binary(code, IR_LT, loop->counter, loop->limit), rises, enter,
              loop->after);
    ir_start(code, enter);

    IrValue stride = ir_binary(code, IR_SCALE, loop->step, sign);
    IrValue back = ir_binary(code, IR_DIFFERENCE, ir_int(0), stride);
    IrValue gap = ir_binary(code, IR_DIFFERENCE, loop->limit, loop->counter);
    IrValue distance = ir_binary(code, IR_SCALE, gap, sign);
    IrBlock *top = counted_turn(lowering, stmt, loop);
    ir_copy(code, distance, ir_binary(code, IR_OFFSET, distance, back));
    ir_branch(code, IR_BELOW, distance, back, top, loop->after);
}

static void lower_for(Lowering *lowering, const Stmt *stmt) {
    Counting loop = {ir_temporary(lowering->code.function, IR_INT, stmt->symbol->name->text),
                     .step = ir_int(1), .after = lower_new_block(lowering)};
    loop.first = snapshot(lowering, lower_expression(lowering, stmt->value));
    loop.limit = snapshot(lowering, lower_expression(lowering, stmt->limit));
    if (stmt->step) loop.step = snapshot(lowering, lower_expression(lowering, stmt->step));
    ir_copy(&lowering->code, loop.counter, loop.first);
    if (ir_same(loop.step, ir_int(1)) || ir_same(loop.step, ir_int(-1)))
        count_by_one(lowering, stmt, &loop);
    else
        count_by_steps(lowering, stmt, &loop);
    ir_start(&lowering->code, loop.after);
}

void lower_statement(Lowering *lowering, const Stmt *stmt) {
    if (stmt->span.line && stmt->kind != STMT_NOTHING) lowering->code.line = stmt->span.line;
    switch (stmt->kind) {
    case STMT_VARIABLE: declare(lowering, stmt); break;
    case STMT_ASSIGN: assign(lowering, stmt); break;
    case STMT_EVALUATE: evaluate(lowering, stmt->value); break;
    case STMT_IF: lower_if(lowering, stmt); break;
    case STMT_WHILE: lower_while(lowering, stmt); break;
    case STMT_REPEAT: lower_repeat(lowering, stmt); break;
    case STMT_FOR: lower_for(lowering, stmt); break;
    case STMT_ATOMIC: lower_atomic(lowering, stmt); break;
    case STMT_BREAK:
        commit_blocks(lowering, lowering->frame->open_blocks_at_loop);
        ir_jump(&lowering->code, lowering->frame->loop_exit);
        break;
    case STMT_RETURN: {
        IrValue value = stmt->value ? lower_expression(lowering, stmt->value) : ir_nothing();
        commit_blocks(lowering, 0);
        lower_return(lowering, value);
        break;
    }
    case STMT_SIMULATE:
    case STMT_SET_ATTRIBUTE: lower_model_statement(lowering, stmt); break;
    case STMT_OPTIMISE: lower_optimisation(lowering, stmt); break;
    case STMT_CLAUSE: lower_clause(lowering, stmt); break;
    default: break; /* declarations, where nothing runs */
    }
}

void lower_block(Lowering *lowering, const Block *block) {
    IrBlock *first = block->variables.count ? lower_new_block(lowering) : NULL;
    IrBlock *past = first ? lower_new_block(lowering) : NULL;
    if (first) ir_start(&lowering->code, first);
    LIST_EACH (variable, block->variables) {
        variable_undeclare(lowering, *variable);
        variable_describe(lowering, *variable, first, past);
    }
    LIST_EACH (stmt, block->statements) lower_statement(lowering, *stmt);
    if (past) ir_start(&lowering->code, past);
}
