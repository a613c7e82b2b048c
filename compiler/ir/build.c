/* Makes modules, functions, data and instructions. Nothing is simplified here. */
#include "ir/ir.h"

#include <ctype.h>
#include <string.h>

#define AS_INFO(id, name, operands, traits) {name, operands, traits},
const IrOpInfo ir_operations[IR_OP_COUNT] = {IR_OPERATIONS(AS_INFO)};

IrModule *ir_module(Arena *arena) {
    IrModule *module = NEW(arena, IrModule);
    module->arena = arena;
    return module;
}

/* Letters of other scripts are kept for debuggers. The dot keeps clear of every C name. */
static const char *unique_label(IrModule *module, const char *prefix, const char *name) {
    size_t number = module->functions.count + module->data.count;
    char *label = arena_printf(module->arena, "%s%s.%zu", prefix, name, number);
    for (char *c = label + strlen(prefix); *c; c++)
        if (isascii(*c) && !isalnum(*c) && *c != '.') *c = '_';
    return isdigit((unsigned char)*label) ? arena_printf(module->arena, "_%s", label) : label;
}

IrFunction *ir_function(IrModule *module, const char *name, IrLinkage linkage, IrType result,
                        int line) {
    IrFunction *function = NEW(module->arena, IrFunction);
    *function = (IrFunction){.module = module, .linkage = linkage, .result = result, .line = line};
    function->name = name;
    function->symbol.label = linkage == IR_EXPORTED ? name : unique_label(module, "", name);
    function->symbol.function = function;
    ARENA_PUSH(module->arena, module->functions, function);
    return function;
}

IrSymbol *ir_import(IrModule *module, const char *name) {
    LIST_EACH (known, module->imports)
        if (strcmp((*known)->label, name) == 0) return *known;
    IrSymbol *symbol = NEW(module->arena, IrSymbol);
    symbol->label = name;
    ARENA_PUSH(module->arena, module->imports, symbol);
    return symbol;
}

IrData *ir_data(IrModule *module, const char *name) {
    IrData *data = NEW(module->arena, IrData);
    data->symbol = (IrSymbol){.label = unique_label(module, ".L", name), .data = data};
    ARENA_PUSH(module->arena, module->data, data);
    return data;
}

void ir_data_add(IrModule *module, IrData *data, IrValue word) {
    ARENA_PUSH(module->arena, data->words, word);
}

static IrData *character_data(IrModule *module, const char *name, const char *characters,
                              size_t length) {
    IrData *data = ir_data(module, name);
    char *copy = arena_copy(module->arena, characters, length, length + 1, 1);
    copy[length] = '\0';
    data->characters = copy;
    data->length = length;
    return data;
}

IrValue ir_string(IrModule *module, const char *characters) {
    return ir_symbol(&character_data(module, "string", characters, strlen(characters))->symbol);
}

IrValue ir_text(IrModule *module, const char *characters, size_t length) {
    IrData *data = character_data(module, "text", characters, length);
    ir_data_add(module, data, ir_int(ALGSIM_LITERAL));
    ir_data_add(module, data, ir_int((int64_t)length));
    ir_data_add(module, data, ir_int(algsim_count_characters(characters, length)));
    return ir_symbol(&data->symbol);
}

IrValue ir_temporary(IrFunction *function, IrType type, const char *name) {
    ARENA_PUSH(function->module->arena, function->temporaries, (IrTemporary){type, name});
    return (IrValue){IR_TEMPORARY, type, .index = function->temporaries.count - 1};
}

IrValue ir_parameter(IrFunction *function, IrType type, const char *name) {
    IrValue parameter = ir_temporary(function, type, name);
    ARENA_PUSH(function->module->arena, function->parameters, parameter);
    return parameter;
}

IrValue ir_slot(IrFunction *function, size_t size) {
    ARENA_PUSH(function->module->arena, function->slots, size);
    return (IrValue){IR_SLOT, IR_INT, .index = function->slots.count - 1};
}

/* Blocks are kept together in memory, because every pass walks through them. */
IrBlock *ir_block(IrFunction *function) {
    enum { BATCH = 256 };
    IrModule *module = function->module;
    if (module->spare_count == 0) {
        module->spare_blocks = NEW_ARRAY(module->arena, IrBlock, BATCH);
        module->spare_count = BATCH;
    }
    module->spare_count--;
    return module->spare_blocks++;
}

IrInstruction *ir_instruction(IrFunction *function, IrOp op, int line, size_t operand_count) {
    IrInstruction *instruction = arena_zeroed(
        function->module->arena, 1, sizeof *instruction + operand_count * sizeof(IrValue));
    instruction->op = op;
    instruction->line = line;
    instruction->operand_count = operand_count;
    return instruction;
}

void ir_insert(IrBlock *block, IrInstruction *instruction, IrInstruction *next) {
    IrInstruction **backward = next ? &next->previous : &block->last;
    instruction->next = next;
    instruction->previous = *backward;
    *(*backward ? &(*backward)->next : &block->first) = instruction;
    *backward = instruction;
}

void ir_remove(IrBlock *block, IrInstruction *instruction) {
    *(instruction->previous ? &instruction->previous->next : &block->first) = instruction->next;
    *(instruction->next ? &instruction->next->previous : &block->last) = instruction->previous;
}

bool ir_may_fail(const IrInstruction *instruction) {
    const IrValue *operands = instruction->operands;
    switch (instruction->op) {
    case IR_ADD:
    case IR_SUB:
    case IR_MUL:
    case IR_NEG:
    case IR_ABS: return operands[0].type == IR_INT;
    case IR_DIV:
    case IR_MOD:
        if (operands[1].kind != IR_CONSTANT) return true;
        return operands[1].type == IR_REAL ? operands[1].real == 0 : operands[1].integer <= 0;
    default: return ir_has(instruction, IR_MAY_FAIL);
    }
}

static bool has_ended(const IrBlock *block) {
    return block->last && ir_has(block->last, IR_ENDS_BLOCK);
}

IrBuilder ir_begin(IrFunction *function) {
    function->entry = ir_block(function);
    return (IrBuilder){function, function->entry, function->line};
}

static void lay_out(IrBuilder *builder, IrBlock *block) {
    block->next = builder->block->next;
    builder->block->next = block;
    builder->block = block;
}

void ir_start(IrBuilder *builder, IrBlock *block) {
    if (!has_ended(builder->block)) ir_jump(builder, block);
    lay_out(builder, block);
}

static IrInstruction *append(IrBuilder *builder, IrOp op, IrType result, const IrValue *operands,
                             size_t count) {
    if (has_ended(builder->block)) lay_out(builder, ir_block(builder->function));
    IrInstruction *instruction = ir_instruction(builder->function, op, builder->line, count);
    for (size_t i = 0; i < count; i++) instruction->operands[i] = operands[i];
    if (result != IR_VOID) instruction->result = ir_temporary(builder->function, result, NULL);
    ir_insert(builder->block, instruction, NULL);
    return instruction;
}

void ir_copy(IrBuilder *builder, IrValue temporary, IrValue value) {
    append(builder, IR_COPY, IR_VOID, &value, 1)->result = temporary;
}

IrType ir_result_type(IrOp op, IrType operand) {
    if (op == IR_CHECK_INDEX || op == IR_CHECK_LAST || op == IR_WITHIN) return IR_VOID;
    if (op == IR_TO_REAL || (op == IR_BITS && operand == IR_INT)) return IR_REAL;
    return ir_is_comparison(op) || op == IR_TO_INT || op == IR_BITS ? IR_INT : operand;
}

IrValue ir_unary(IrBuilder *builder, IrOp op, IrValue operand) {
    return append(builder, op, ir_result_type(op, operand.type), &operand, 1)->result;
}

IrValue ir_binary(IrBuilder *builder, IrOp op, IrValue left, IrValue right) {
    return append(builder, op, ir_result_type(op, left.type), (IrValue[]){left, right}, 2)->result;
}

IrAddress ir_word_at(IrValue base, int32_t offset) {
    return (IrAddress){base, ir_nothing(), {offset, sizeof(AlgSimWord), IR_ANYWHERE}};
}

IrValue ir_load(IrBuilder *builder, IrType type, IrAddress address) {
    IrInstruction *load =
        append(builder, IR_LOAD, type, (IrValue[]){address.base, address.index}, 2);
    load->access = address.access;
    return load->result;
}

void ir_store(IrBuilder *builder, IrAddress address, IrValue value) {
    IrValue operands[] = {address.base, address.index, value};
    append(builder, IR_STORE, IR_VOID, operands, 3)->access = address.access;
}

IrValue ir_address_value(IrBuilder *builder, IrAddress address) {
    IrValue value = address.base;
    if (address.index.kind != IR_NOTHING) {
        IrValue distance =
            ir_binary(builder, IR_SCALE, address.index, ir_int(address.access.width));
        value = ir_binary(builder, IR_OFFSET, value, distance);
    }
    if (address.access.offset == 0) return value;
    return ir_binary(builder, IR_OFFSET, value, ir_int(address.access.offset));
}

IrValue ir_call(IrBuilder *builder, IrSymbol *callee, IrType result, const IrValue *arguments,
                size_t count) {
    IrInstruction *call = append(builder, IR_CALL, result, arguments, count);
    call->callee = callee;
    return call->result;
}

void ir_promise(IrBuilder *builder, IrValue value, IrValue lowest, IrValue highest) {
    append(builder, IR_WITHIN, IR_VOID, (IrValue[]){value, lowest, highest}, 3);
}

void ir_jump(IrBuilder *builder, IrBlock *target) {
    append(builder, IR_JUMP, IR_VOID, NULL, 0);
    builder->block->successors[0] = target;
}

void ir_branch(IrBuilder *builder, IrOp comparison, IrValue left, IrValue right, IrBlock *if_true,
               IrBlock *if_false) {
    append(builder, IR_BRANCH, IR_VOID, (IrValue[]){left, right}, 2)->comparison = comparison;
    builder->block->successors[0] = if_true;
    builder->block->successors[1] = if_false;
}

void ir_return(IrBuilder *builder, IrValue value) {
    append(builder, IR_RETURN, IR_VOID, &value, 1);
}

void ir_fail(IrBuilder *builder, AlgSimFault fault, IrValue detail) {
    append(builder, IR_FAIL, IR_VOID, &detail, 1)->fault = fault;
}
