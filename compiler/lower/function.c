/* The program as a whole, and each function's entry, frame and exit. */
#include "lower/frame.h"
#include "semantics/effects.h"

IrType lower_type(TypeKind kind) {
    return kind == TYPE_VOID ? IR_VOID : kind == TYPE_REAL ? IR_REAL : IR_INT;
}

IrValue lower_library(Lowering *lowering, RuntimeFunction function, const IrValue *arguments,
                      size_t count) {
    return runtime_call(&lowering->code, lowering->module, function, arguments, count);
}

void lower_fail_if_zero(Lowering *lowering, IrValue value, AlgSimFault fault, IrValue detail) {
    IrBlock *failed = lower_new_block(lowering), *passed = lower_new_block(lowering);
    ir_branch(&lowering->code, IR_EQ, value, ir_int(0), failed, passed);
    ir_start(&lowering->code, failed);
    ir_fail(&lowering->code, fault, detail);
    ir_start(&lowering->code, passed);
}

IrValue lower_words(Lowering *lowering, const IrValue *values, size_t count) {
    Frame *frame = lowering->frame;
    if (count == 0) return ir_int(0);
    if (frame->words.kind == IR_NOTHING) frame->words = ir_slot(lowering->code.function, 0);
    size_t *size = &lowering->code.function->slots.items[frame->words.index];
    if (*size < count * WORD) *size = count * WORD;
    for (size_t i = 0; i < count; i++)
        ir_store(&lowering->code, ir_word_at(frame->words, (int32_t)(i * WORD)), values[i]);
    return frame->words;
}

static IrAddress link_in(IrValue record) {
    return (IrAddress){record, ir_nothing(), {0, WORD, IR_FIXED}};
}

static IrValue own_record(Frame *frame) {
    if (frame->record.kind != IR_NOTHING) return frame->record;
    frame->record = ir_slot(frame->prologue.function, 0);
    if (frame->link.kind != IR_NOTHING)
        ir_store(&frame->prologue, link_in(frame->record), frame->link);
    return frame->record;
}

IrValue frame_record(Lowering *lowering, const Function *owner) {
    Frame *frame = lowering->frame;
    if (owner == frame->source) return own_record(frame);
    IrValue record = frame->link;
    for (const Function *around = frame->source->parent; around != owner; around = around->parent)
        record = ir_load(&lowering->code, IR_INT, link_in(record));
    return record;
}

void frame_own(Lowering *lowering, Owned owned) {
    ir_store(&lowering->frame->prologue, owned.word, ir_int(0));
    ARENA_PUSH(&lowering->unit->arena, lowering->frame->owned, owned);
}

Owned frame_new_owner(Lowering *lowering, bool is_object) {
    Owned owned = {ir_word_at(ir_slot(lowering->code.function, WORD), 0), is_object};
    frame_own(lowering, owned);
    return owned;
}

void frame_release(Lowering *lowering, Owned owned) {
    lower_release(lowering, ir_load(&lowering->code, IR_INT, owned.word),
                  owned.is_object ? ALGSIM_WORD_OBJECT : ALGSIM_WORD_TEXT);
}

void lower_begin(Lowering *lowering, IrFunction *function, const Function *source) {
    Frame *frame = NEW(&lowering->unit->arena, Frame);
    *frame = (Frame){.outer = lowering->frame,
                     .outer_code = lowering->code,
                     .outer_in_condition = lowering->in_condition,
                     .outer_in_atomic = lowering->in_atomic,
                     .source = source,
                     .prologue = ir_begin(function),
                     .exit = ir_block(function)};
    if (function->result != IR_VOID) frame->result = ir_temporary(function, function->result, NULL);
    function->entry->next = ir_block(function);
    lowering->code = (IrBuilder){function, function->entry->next, function->line};
    lowering->in_condition = source && source->in_condition;
    lowering->in_atomic = source && source->in_atomic;
    lowering->frame = frame;
}

void lower_return(Lowering *lowering, IrValue value) {
    Frame *frame = lowering->frame;
    if (value.kind != IR_NOTHING) ir_copy(&lowering->code, frame->result, value);
    ir_jump(&lowering->code, frame->exit);
}

static void finish_function(Lowering *lowering) {
    Frame *frame = lowering->frame;
    IrFunction *function = lowering->code.function;
    ir_start(&lowering->code, frame->exit);
    LIST_EACH (owned, frame->owned) frame_release(lowering, *owned);
    ir_return(&lowering->code, frame->result);

    ir_jump(&frame->prologue, function->entry->next);
    if (frame->record.kind != IR_NOTHING)
        function->slots.items[frame->record.index] =
            WORD + lowering->routines[frame->source->id].record_size;
    lowering->code = frame->outer_code;
    lowering->in_condition = frame->outer_in_condition;
    lowering->in_atomic = frame->outer_in_atomic;
    lowering->frame = frame->outer;
}

void lower_end(Lowering *lowering, IrValue value) {
    lower_return(lowering, value);
    finish_function(lowering);
}

static bool has_static_link(const Function *function) { return function->depth > 1; }

const char *routine_name(Lowering *lowering, const Function *source) {
    const char *name = source->symbol->name->text;
    if (!source->record || source == source->record->initialiser) return name;
    return arena_printf(&lowering->unit->arena, "%s.%s", source->record->name.name->text, name);
}

IrFunction *lower_routine(Lowering *lowering, const Function *source) {
    Routine *routine = &lowering->routines[source->id];
    if (routine->function) return routine->function;
    IrFunction *function = ir_function(lowering->module, routine_name(lowering, source),
                                       IR_INTERNAL, lower_type(source->result), source->span.line);
    function->symbol.switches_stacks = source->facts->effects & DOES(WAITS);
    if (has_static_link(source)) ir_parameter(function, IR_INT, "link");
    LIST_EACH (argument, source->arguments)
        ir_parameter(function, variable_type(*argument), (*argument)->name->text);
    return routine->function = function;
}

static void lower_body(Lowering *lowering, IrFunction *function, const Function *source) {
    lower_begin(lowering, function, source);
    size_t next = 0;
    if (has_static_link(source)) lowering->frame->link = function->parameters.items[next++];
    LIST_EACH (argument, source->arguments) {
        variable_receive(lowering, *argument, function->parameters.items[next++]);
        variable_describe(lowering, *argument, NULL, NULL);
    }
    lower_block(lowering, source->body);
    if (source->end.line) lowering->code.line = source->end.line;
    if (source->result != TYPE_VOID) ir_fail(&lowering->code, ALGSIM_FAULT_NO_RESULT, ir_int(0));
    finish_function(lowering);
}

static bool is_shared(const Symbol *formal) { return formal->by_reference || formal->type.rank; }

void lower_arguments(Lowering *lowering, const Expr *call, size_t first, IrValue *arguments) {
    const Function *callee = call->symbol->function;
    size_t shared = 0, quiet_from = 0; /* the operands from there on change nothing */
    for (size_t i = first; i < call->operands.count; i++) {
        shared += is_shared(callee->arguments.items[i]);
        if (i > first && has_effects(call->operands.items[i])) quiet_from = i;
    }
    for (size_t i = first; i < call->operands.count; i++) {
        const Symbol *formal = callee->arguments.items[i];
        const Expr *operand = call->operands.items[i];
        bool is_safe = callee->is_contained && call->kind == EXPR_CALL && i >= quiet_from;
        if (is_shared(formal)) {
            arguments[i] = lower_address(lowering, operand, !is_safe || shared > 1);
        } else if (formal->is_borrowed && is_safe) {
            arguments[i] = lower_address(lowering, operand, false);
            announce_whole_read(lowering, operand, arguments[i]);
        } else if (formal->is_borrowed) {
            arguments[i] = lower_expression(lowering, operand);
            hold(lowering, (Held){arguments[i], ALGSIM_WORD_OBJECT, false});
        } else {
            arguments[i] = lower_operand(lowering, operand);
        }
    }
}

IrValue lower_call(Lowering *lowering, const Expr *call) {
    const Function *source = call->symbol->function;
    IrFunction *callee = lower_routine(lowering, source);
    size_t count = callee->parameters.count, mark = held_mark(lowering);
    IrValue *arguments = NEW_ARRAY(&lowering->unit->arena, IrValue, count + 1);
    if (has_static_link(source)) arguments[0] = frame_record(lowering, source->parent);
    lower_arguments(lowering, call, 0, arguments + has_static_link(source));
    hand_over_operands(lowering, mark);
    IrValue result = ir_call(&lowering->code, &callee->symbol, callee->result, arguments, count);
    return source->gives_up ? lower_stop_if_gave_up(lowering, result, call->type) : result;
}

IrModule *lower(Unit *unit) {
    const Program *program = unit->program;
    Lowering lowering = {.unit = unit,
                         .module = ir_module(&unit->arena),
                         .homes = NEW_ARRAY(&unit->arena, Home, program->symbols.count + 1),
                         .layouts = NEW_ARRAY(&unit->arena, IrValue, program->types.count + 1),
                         .routines = NEW_ARRAY(&unit->arena, Routine, program->functions.count)};
    IrFunction *main_program = ir_function(lowering.module, program->name.name->text, IR_CALLBACK,
                                           IR_VOID, program->name.span.line);
    describe_types(&lowering);
    lower_body(&lowering, main_program, program->main);
    LIST_EACH (function, program->functions)
        if ((*function)->kind == FUNCTION_SUBPROGRAM || (*function)->kind == FUNCTION_PROCESS)
            lower_body(&lowering, lower_routine(&lowering, *function), *function);
    lower_model_program(&lowering, main_program);
    return lowering.module;
}
