/* Checks a function against the rules of ir.h. A broken rule is a fault of the compiler, never of
 * the program, so the messages are for its developers. */
#include "ir/passes.h"

static bool types_fit_call(const IrInstruction *call) {
    const IrFunction *callee = call->callee->function;
    if (!callee) return !call->callee->data;
    size_t hidden = callee->linkage == IR_CALLBACK;
    if (call->operand_count != hidden + callee->parameters.count) return false;
    for (size_t i = 0; i < callee->parameters.count; i++)
        if (call->operands[hidden + i].type != callee->parameters.items[i].type) return false;
    return call->result.type == callee->result;
}

static bool types_fit_access(const IrInstruction *access) {
    IrType type = access->op == IR_LOAD ? access->result.type : access->operands[2].type;
    return access->operands[0].type == IR_INT && access->operands[1].type != IR_REAL &&
           type != IR_VOID &&
           (access->access.width == 8 || (access->access.width == 1 && type == IR_INT));
}

static IrType required_type(IrOp op) {
    switch (op) {
    case IR_MOD:
    case IR_OFFSET:
    case IR_DIFFERENCE:
    case IR_SCALE:
    case IR_MASK:
    case IR_BELOW:
    case IR_TO_REAL:
    case IR_WITHIN:
    case IR_CHECK_LAST:
    case IR_CHECK_INDEX: return IR_INT;
    case IR_SQRT:
    case IR_TO_INT: return IR_REAL;
    default: return IR_VOID;
    }
}

static bool types_fit_arithmetic(IrInstruction *instruction, IrOp op) {
    IrType type = required_type(op) ? required_type(op) : instruction->operands[0].type;
    IR_EACH_OPERAND (operand, instruction)
        if (operand->type != type || type == IR_VOID) return false;
    return instruction->op == IR_BRANCH || instruction->result.type == ir_result_type(op, type);
}

static bool types_fit(const IrFunction *function, IrInstruction *instruction) {
    switch (instruction->op) {
    case IR_CALL:
        IR_EACH_OPERAND (operand, instruction)
            if (operand->type == IR_VOID) return false;
        return types_fit_call(instruction);
    case IR_LOAD:
    case IR_STORE: return types_fit_access(instruction);
    case IR_JUMP:
    case IR_FAIL: return true;
    case IR_RETURN: return instruction->operands[0].type == function->result;
    case IR_BRANCH:
        return ir_is_comparison(instruction->comparison) &&
               types_fit_arithmetic(instruction, instruction->comparison);
    default: return types_fit_arithmetic(instruction, instruction->op);
    }
}

static bool belongs(const IrFunction *function, IrValue value) {
    if (value.kind == IR_SLOT) return value.index < function->slots.count;
    if (value.kind == IR_SIM) return function->linkage != IR_EXPORTED;
    return value.kind != IR_TEMPORARY ||
           (value.index < function->temporaries.count &&
            function->temporaries.items[value.index].type == value.type);
}

static const char *check_instruction(const IrFunction *function, IrInstruction *instruction,
                                     bool *assigned) {
    int operands = ir_operations[instruction->op].operands;
    if (operands >= 0 && instruction->operand_count != (size_t)operands)
        return "wrong number of operands";
    if (ir_has(instruction, IR_ENDS_BLOCK) != !instruction->next)
        return "a block must end with its only jump, branch, return or failure";
    IR_EACH_OPERAND (operand, instruction) {
        if (!belongs(function, *operand)) return "an operand from another function";
        if (operand->kind == IR_TEMPORARY && !assigned[operand->index])
            return "a temporary used before any assignment";
    }
    IrValue result = instruction->result;
    if (result.kind != IR_NOTHING && (result.kind != IR_TEMPORARY || !belongs(function, result)))
        return "a result that is not a temporary of this function";
    if (result.kind == IR_TEMPORARY) assigned[result.index] = true;
    return types_fit(function, instruction) ? NULL : "types that do not fit";
}

static const char *check_edges(const IrBlock *block) {
    if (!block->last) return "an empty block";
    int expected = block->last->op == IR_BRANCH ? 2 : block->last->op == IR_JUMP;
    for (int i = 0; i < 2; i++) {
        const IrBlock *target = block->successors[i];
        if ((target != NULL) != (i < expected)) return "wrong number of successors";
        if (!target) continue;
        if (target->number == 0) return "a jump to the entry, or to a block that is not laid out";
        const IrLoop *loop = target->loop;
        if (loop && loop->outer && loop->last > loop->outer->last) return "loops that overlap";
        if (loop && loop->first == target->number) loop = loop->outer;
        if (loop && block->number < loop->first) return "a jump into the middle of a loop";
    }
    return NULL;
}

const char *ir_verify(const IrFunction *function, Arena *scratch) {
    bool *assigned = NEW_ARRAY(scratch, bool, function->temporaries.count + 1);
    LIST_EACH (parameter, function->parameters) assigned[parameter->index] = true;
    IR_EACH_BLOCK (block, function) {
        const char *problem = check_edges(block);
        if (problem) return arena_printf(scratch, "b%zu: %s", block->number, problem);
        IR_EACH_INSTRUCTION (instruction, block) {
            problem = check_instruction(function, instruction, assigned);
            if (problem)
                return arena_printf(scratch, "b%zu, %s of line %d: %s", block->number,
                                    ir_operations[instruction->op].name, instruction->line,
                                    problem);
        }
    }
    return NULL;
}
