/* Processes: their descriptors, `ative`, and the operations that wait and wake. */
#include "lower/model.h"

#include <math.h>

/* The library calls this with the arguments in an array of words. */
static IrValue process_entry(Lowering *lowering, const Function *process) {
    Arena *arena = &lowering->unit->arena;
    IrFunction *entry =
        ir_function(lowering->module, arena_printf(arena, "ative_%s", process->symbol->name->text),
                    IR_CALLBACK, IR_VOID, process->span.line);
    entry->starts_process = true;
    IrValue words = ir_parameter(entry, IR_INT, "arguments");
    size_t count = process->arguments.count;
    IrValue *arguments = NEW_ARRAY(arena, IrValue, count + 1);
    lower_begin(lowering, entry, NULL);
    for (size_t i = 0; i < count; i++)
        arguments[i] = ir_load(&lowering->code, variable_type(process->arguments.items[i]),
                               ir_word_at(words, (int32_t)(i * WORD)));
    ir_call(&lowering->code, &lower_routine(lowering, process)->symbol, IR_VOID, arguments, count);
    for (size_t i = 0; i < count; i++)
        if (process->arguments.items[i]->type.rank)
            LIBRARY(lowering, IR_VOID, "algsim_array_release", arguments[i]);
    lower_end(lowering, ir_nothing());
    return ir_symbol(&entry->symbol);
}

/* One byte each, packed into words; NULL where all are plain. */
static IrValue argument_kinds(Lowering *lowering, const Function *process) {
    size_t count = process->arguments.count, word_count = (count + WORD - 1) / WORD;
    int64_t *words = NEW_ARRAY(&lowering->unit->arena, int64_t, word_count), any = 0;
    for (size_t i = 0; i < count; i++) {
        Type type = process->arguments.items[i]->type;
        int64_t kind = type.rank || type.kind == TYPE_TEXT ? word_kind(type) : ALGSIM_WORD_PLAIN;
        words[i / WORD] |= kind << (i % WORD * 8);
        any |= kind;
    }
    if (!any) return ir_int(0);
    IrData *data = ir_data(lowering->module, "kinds");
    for (size_t i = 0; i < word_count; i++) ir_data_add(lowering->module, data, ir_int(words[i]));
    return ir_symbol(&data->symbol);
}

IrValue model_releases(Lowering *lowering, NameList releases) {
    IrData *data = ir_data(lowering->module, "releases");
    LIST_EACH (name, releases) ir_data_add(lowering->module, data, ir_int(*name));
    ir_data_add(lowering->module, data, ir_int(ALGSIM_NO_NAME));
    return ir_symbol(&data->symbol);
}

void lower_leave_if_gave_up(Lowering *lowering) {
    IrBlock *leave = lower_new_block(lowering), *after = lower_new_block(lowering);
    ir_branch(&lowering->code, IR_NE, SIM_CALL(lowering, IR_INT, "gave_up"), ir_int(0), leave,
              after);
    ir_start(&lowering->code, leave);
    IrType result = lowering->code.function->result;
    lower_return(lowering, result == IR_VOID   ? ir_nothing()
                           : result == IR_REAL ? ir_real(0)
                                               : ir_int(0));
    ir_start(&lowering->code, after);
}

IrValue model_process(Lowering *lowering, const Function *process) {
    IrValue *descriptor = &model_state(lowering)->process[process->id];
    if (descriptor->kind != IR_NOTHING) return *descriptor;
    IrValue fields[] = {model_string(lowering, process->symbol->name->text),
                        ir_nothing(),
                        ir_int((int64_t)process->arguments.count),
                        ir_nothing(),
                        ir_int(process->traits),
                        model_releases(lowering, process->releases)};
    fields[1] = process_entry(lowering, process);
    fields[3] = argument_kinds(lowering, process);
    _Static_assert(sizeof(AlgSimProcess) == COUNT_OF(fields) * WORD, "one word for each field");
    return *descriptor = model_words(lowering, "process", fields, COUNT_OF(fields));
}

IrValue model_activate(Lowering *lowering, const Expr *call) {
    size_t count = call->operands.count;
    IrValue *arguments = NEW_ARRAY(&lowering->unit->arena, IrValue, count + 1);
    for (size_t i = 0; i < count; i++) {
        const Expr *operand = call->operands.items[i];
        arguments[i] = lower_expression(lowering, operand);
        if (operand->type.rank)
            arguments[i] = SIM_CALL(lowering, IR_INT, "array_copy", arguments[i]);
    }
    IrValue process = model_process(lowering, call->symbol->function);
    IrValue words = lower_words(lowering, arguments, count);
    return SIM_CALL_AT(lowering, IR_INT, "activate", process, words);
}

static const Expr *optional(const Expr *call) {
    return call->operands.count > 1 ? call->operands.items[1] : NULL;
}

static IrValue deadline(Lowering *lowering, const Expr *call) {
    return optional(call) ? model_sample(lowering, optional(call), ALGSIM_PROPERTY_PATIENCE)
                          : ir_real(INFINITY);
}

static IrValue await(Lowering *lowering, const Expr *call) {
    IrBuilder *code = &lowering->code;
    IrValue limit = deadline(lowering, call);
    SIM_CALL_AT(lowering, IR_VOID, "await_begin", limit);
    IrBlock *top = start_loop(lowering), *after = lower_new_block(lowering);
    lowering->in_condition = true;
    IrValue holds = lower_expression(lowering, call->operands.items[0]);
    lowering->in_condition = false;
    IrValue outcome = SIM_CALL(lowering, IR_INT, "await_test", holds);
    ir_branch(code, IR_EQ, outcome, ir_int(ALGSIM_AWAIT_AGAIN), top, after);
    ir_start(code, after);
    return outcome;
}

/* A message is a word's bits, which for a real are not its value. */
static IrValue as_bits(Lowering *lowering, IrValue value, TypeKind type) {
    return type == TYPE_REAL ? ir_unary(&lowering->code, IR_BITS, value) : value;
}

static IrValue place_operation(Lowering *lowering, const Expr *call) {
    const Expr *place = call->operands.items[0], *second = optional(call);
    IrValue name = model_name(place->symbol), member = model_member_index(lowering, place);
    IrValue value = call->operation == OPERATION_REQUEST ? model_real_or(lowering, second, NAN)
                    : second                             ? lower_expression(lowering, second)
                                                         : ir_int(1);
    switch (call->operation) {
    case OPERATION_REQUEST: return SIM_CALL_AT(lowering, IR_INT, "request", name, member, value);
    case OPERATION_RELEASE: return SIM_CALL_AT(lowering, IR_VOID, "release", name, member);
    case OPERATION_VISIT: return SIM_CALL_AT(lowering, IR_INT, "visit", name, member);
    case OPERATION_ACQUIRE: return SIM_CALL_AT(lowering, IR_VOID, "acquire", name, member, value);
    case OPERATION_SIGNAL: return SIM_CALL_AT(lowering, IR_VOID, "signal", name, member, value);
    case OPERATION_SEND:
        value = as_bits(lowering, value, place->symbol->declaration->carries);
        return SIM_CALL_AT(lowering, IR_VOID, "send", name, member, value);
    default:
        return as_bits(lowering, SIM_CALL_AT(lowering, IR_INT, "receive", name, member),
                       call->type.kind);
    }
}

IrValue model_process_operation(Lowering *lowering, const Expr *call) {
    if (call->operation == OPERATION_GIVE_UP) {
        SIM_CALL_AT(lowering, IR_VOID, "give_up");
        lower_leave_if_gave_up(lowering);
        return ir_nothing();
    }
    const Expr *first = call->operands.items[0];
    if (first->kind == EXPR_PLACE) return place_operation(lowering, call);
    if (call->operation == OPERATION_AWAIT) return await(lowering, call);
    if (call->operation == OPERATION_HOLD) {
        IrValue duration = model_sample(lowering, first, ALGSIM_PROPERTY_PAUSE);
        return SIM_CALL_AT(lowering, IR_REAL, "hold", duration);
    }
    IrValue task = lower_expression(lowering, first);
    if (call->operation == OPERATION_WAKE) return SIM_CALL_AT(lowering, IR_VOID, "wake", task);
    IrValue limit = deadline(lowering, call);
    return SIM_CALL_AT(lowering, IR_INT, "join", task, limit);
}
