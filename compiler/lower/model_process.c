/* Processes and messages to actors: their descriptors, `ative`, calls of monitors, and the
 * operations that wait and wake. */
#include "lower/model.h"

#include <math.h>

/* The library calls this with the arguments in an array of words. */
static IrValue process_entry(Lowering *lowering, const Function *process) {
    Arena *arena = &lowering->unit->arena;
    IrFunction *entry = ir_function(
        lowering->module, arena_printf(arena, "ative_%s", routine_name(lowering, process)),
        IR_CALLBACK, IR_VOID, process->span.line);
    entry->symbol.switches_stacks = true;
    IrValue words = ir_parameter(entry, IR_INT, "arguments");
    size_t count = process->arguments.count;
    IrValue *arguments = NEW_ARRAY(arena, IrValue, count + 1);
    lower_begin(lowering, entry, NULL);
    for (size_t i = 0; i < count; i++)
        arguments[i] = ir_load(&lowering->code, variable_type(process->arguments.items[i]),
                               ir_word_at(words, (int32_t)(i * WORD)));
    IrFunction *routine = lower_routine(lowering, process);
    IrValue result = ir_call(&lowering->code, &routine->symbol, routine->result, arguments, count);
    if (process->is_message)
        SIM_CALL(lowering, CALL_actor_reply, arguments[0],
                 routine->result == IR_VOID ? ir_int(0)
                                            : as_bits(lowering, result, process->result));
    for (size_t i = 0; i < count; i++)
        if (process->arguments.items[i]->type.rank || process->arguments.items[i]->by_reference)
            lower_release(lowering, arguments[i], ALGSIM_WORD_OBJECT);
    lower_end(lowering, ir_nothing());
    return ir_symbol(&entry->symbol);
}

static IrValue argument_kinds(Lowering *lowering, const Function *process) {
    size_t count = process->arguments.count;
    uint8_t *kinds = NEW_ARRAY(&lowering->unit->arena, uint8_t, count + 1);
    for (size_t i = 0; i < count; i++)
        kinds[i] = (uint8_t)word_kind(process->arguments.items[i]->type);
    return packed_bytes(lowering, "kinds", kinds, count);
}

static IrValue accepted_in(Lowering *lowering, const Function *method) {
    const Record *actor = method->record;
    uint8_t *accepts = NEW_ARRAY(&lowering->unit->arena, uint8_t, actor->behaviours.count + 1);
    for (size_t i = 0; i < actor->behaviours.count; i++)
        LIST_EACH (message, actor->behaviours.items[i]->messages)
            accepts[i] |= (*message)->symbol == method->symbol;
    return packed_bytes(lowering, "accepted", accepts, actor->behaviours.count);
}

void model_describe_uses(Lowering *lowering, const ModelDeclaration *centre, IrValue name) {
    AlgSimCentreUse use = !centre->record                          ? ALGSIM_USE_OWN_WORK
                          : centre->record->kind == RECORD_MONITOR ? ALGSIM_USE_MONITOR
                                                                   : ALGSIM_USE_ACTORS;
    if (centre->held) SIM_CALL(lowering, CALL_used_by_processes, name, ir_int(true));
    if (centre->needs_service)
        SIM_CALL(lowering, CALL_used_by_processes, name, ir_int(false));
    else if (centre->visited || centre->record)
        SIM_CALL(lowering, CALL_used_for, name, ir_int(use));
}

IrValue model_releases(Lowering *lowering, NameList releases) {
    IrData *data = ir_data(lowering->module, "releases");
    LIST_EACH (name, releases) ir_data_add(lowering->module, data, ir_int(*name));
    ir_data_add(lowering->module, data, ir_int(ALGSIM_NO_NAME));
    return ir_symbol(&data->symbol);
}

/* An AlgSimProcess, which for a message goes on as an AlgSimMethod. */
IrValue model_process(Lowering *lowering, const Function *process) {
    IrValue *descriptor = &model_state(lowering)->process[process->id];
    if (descriptor->kind != IR_NOTHING) return *descriptor;
    IrValue fields[sizeof(AlgSimMethod) / WORD];
    size_t count = 0;
    fields[count++] = model_string(lowering, routine_name(lowering, process));
    fields[count++] = process_entry(lowering, process);
    fields[count++] = ir_int((int64_t)process->arguments.count);
    fields[count++] = argument_kinds(lowering, process);
    fields[count++] =
        ir_int(process->traits | (process->is_message ? ALGSIM_PROCESS_IS_METHOD : 0));
    fields[count++] = model_releases(lowering, process->releases);
    fields[count++] =
        process->signals.count ? model_releases(lowering, process->signals) : ir_int(0);
    if (process->is_message) {
        fields[count++] = ir_int(process->symbol->number);
        fields[count++] = ir_int(process->record->method_count);
        fields[count++] = accepted_in(lowering, process);
        fields[count++] = ir_int(word_kind((Type){process->result, 0}));
    }
    _Static_assert(sizeof(AlgSimProcess) / WORD == 7 && COUNT_OF(fields) == 11,
                   "a word for each field");
    return *descriptor = model_words(lowering, "process", fields, count);
}

/* Calls a function that takes the descriptor and the arguments of a process. */
static IrValue start_process(Lowering *lowering, const Expr *call, RuntimeFunction function) {
    size_t count = call->operands.count, mark = held_mark(lowering);
    IrValue *arguments = NEW_ARRAY(&lowering->unit->arena, IrValue, count + 1);
    for (size_t i = 0; i < count; i++)
        arguments[i] = lower_operand(lowering, call->operands.items[i]);
    hand_over_operands(lowering, mark);
    IrValue process = model_process(lowering, call->symbol->function);
    IrValue words = lower_words(lowering, arguments, count);
    return LIBRARY(lowering, function, ir_sim(), process, words, lower_line(lowering));
}

IrValue model_activate(Lowering *lowering, const Expr *call) {
    return start_process(lowering, call, CALL_activate);
}

IrValue lower_message(Lowering *lowering, const Expr *call) {
    if (call->type.kind == TYPE_VOID) return start_process(lowering, call, CALL_actor_send);
    IrValue reply = start_process(lowering, call, CALL_actor_call);
    return lower_stop_if_cancelled(lowering, as_bits(lowering, reply, call->type.kind), call->type);
}

/* The first to enter a monitor makes its variables. */
static IrValue monitor_variables(Lowering *lowering, const Record *record, IrValue monitor,
                                 IrValue member) {
    IrBuilder *code = &lowering->code;
    IrAddress word = ir_word_at(monitor, offsetof(AlgSimMonitor, variables));
    IrBlock *first = lower_new_block(lowering), *after = lower_new_block(lowering);
    ir_branch(code, IR_EQ, ir_load(code, IR_INT, word), ir_int(0), first, after);
    ir_start(code, first);
    ir_store(code, word, record_new(lowering, record, &member, record->parameter_count));
    ir_start(code, after);
    return ir_load(code, IR_INT, word);
}

IrValue lower_monitor_call(Lowering *lowering, const Expr *call) {
    const Function *method = call->symbol->function;
    const Expr *place = call->operands.items[0];
    IrFunction *callee = lower_routine(lowering, method);
    size_t count = call->operands.count, mark = held_mark(lowering);
    IrValue *arguments = NEW_ARRAY(&lowering->unit->arena, IrValue, count);
    IrValue member = model_member_index(lowering, place);
    lower_arguments(lowering, call, 1, arguments);
    IrValue monitor = SIM_CALL_AT(lowering, CALL_monitor_enter, model_name(place->symbol), member);
    lower_stop_if_cancelled(lowering, ir_nothing(), (Type){TYPE_VOID, 0});
    arguments[0] = monitor_variables(lowering, method->record, monitor, member);
    hand_over_operands(lowering, mark);
    IrValue result = ir_call(&lowering->code, &callee->symbol, callee->result, arguments, count);
    SIM_CALL_AT(lowering, CALL_monitor_leave, monitor);
    return method->gives_up ? lower_stop_if_gave_up(lowering, result, call->type) : result;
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
    SIM_CALL_AT(lowering, CALL_await_begin, limit);
    IrBlock *top = start_loop(lowering), *after = lower_new_block(lowering);
    lowering->in_condition = true;
    IrValue holds = lower_expression(lowering, call->operands.items[0]);
    lowering->in_condition = false;
    IrValue outcome = SIM_CALL(lowering, CALL_await_test, holds);
    ir_branch(code, IR_EQ, outcome, ir_int(ALGSIM_AWAIT_AGAIN), top, after);
    ir_start(code, after);
    return outcome;
}

static IrValue centre_operation(Lowering *lowering, const Expr *call, IrValue name,
                                IrValue member) {
    const Expr *second = optional(call);
    if (call->operation == OPERATION_RELEASE)
        return SIM_CALL_AT(lowering, CALL_release, name, member);
    if (call->operation == OPERATION_REQUEST) {
        IrValue priority = model_real_or(lowering, second, NAN);
        return SIM_CALL_AT(lowering, CALL_request, name, member, priority);
    }
    if (!second) return SIM_CALL_AT(lowering, CALL_visit, name, member);
    IrValue work = model_sample(lowering, second, ALGSIM_PROPERTY_SERVICE);
    return SIM_CALL_AT(lowering, CALL_visit_for, name, member, work);
}

static IrValue semaphore_operation(Lowering *lowering, const Expr *call, IrValue name,
                                   IrValue member) {
    static const RuntimeFunction functions[2][2] = {{CALL_acquire, CALL_signal},
                                                    {CALL_atomic_acquire, CALL_atomic_signal}};
    IrValue count = optional(call) ? lower_expression(lowering, optional(call)) : ir_int(1);
    return LIBRARY(lowering, functions[lowering->in_atomic][call->operation == OPERATION_SIGNAL],
                   ir_sim(), name, member, count, lower_line(lowering));
}

static IrValue channel_operation(Lowering *lowering, const Expr *call, IrValue name,
                                 IrValue member) {
    TypeKind carried = call->operands.items[0]->symbol->declaration->carries;
    IrValue kind = ir_int(word_kind((Type){carried, 0}));
    if (call->operation == OPERATION_RECEIVE)
        return as_bits(lowering,
                       lowering->in_atomic
                           ? SIM_CALL_AT(lowering, CALL_atomic_receive, name, member, kind)
                           : SIM_CALL_AT(lowering, CALL_receive, name, member),
                       carried);
    IrValue message = as_bits(lowering, lower_expression(lowering, optional(call)), carried);
    if (lowering->in_atomic)
        return SIM_CALL_AT(lowering, CALL_atomic_send, name, member, message, kind);
    if (kind.integer && lowering->unit->program->model->flags & ALGSIM_CANCELS)
        return SIM_CALL_AT(lowering, CALL_send_owned, name, member, message, kind);
    return SIM_CALL_AT(lowering, CALL_send, name, member, message);
}

static IrValue place_operation(Lowering *lowering, const Expr *call) {
    const Expr *place = call->operands.items[0];
    IrValue name = model_name(place->symbol), member = model_member_index(lowering, place);
    switch (place->symbol->kind) {
    case SYMBOL_CENTRE: return centre_operation(lowering, call, name, member);
    case SYMBOL_SEMAPHORE: return semaphore_operation(lowering, call, name, member);
    default: return channel_operation(lowering, call, name, member);
    }
}

static IrValue condition_operation(Lowering *lowering, const Expr *call) {
    IrValue condition = lower_address(lowering, call->operands.items[0], false);
    if (call->operation == OPERATION_SIGNAL)
        return SIM_CALL_AT(lowering, CALL_condition_signal, condition);
    IrValue limit = deadline(lowering, call);
    return SIM_CALL_AT(lowering, CALL_condition_wait, condition, limit);
}

static IrValue join_first(Lowering *lowering, const Expr *tasks) {
    IrValue all = lower_address(lowering, tasks, false);
    bool is_array = tasks->type.rank;
    IrValue count =
        is_array ? lower_array_length(lowering, all) : list_length(lowering, tasks, all);
    IrValue first = is_array ? lower_array_elements(lowering, all) : list_items(lowering, all);
    return SIM_CALL_AT(lowering, CALL_join_first, first, count);
}

static IrValue hold_for(Lowering *lowering, const Expr *duration) {
    /* One call has one line for its errors. */
    if (duration->kind == EXPR_DRAW && duration->distribution == ALGSIM_DISTRIBUTION_EXPONENTIAL &&
        duration->span.line == lowering->code.line) {
        IrValue mean = lower_as_real(lowering, duration->operands.items[0]);
        return SIM_CALL_AT(lowering, CALL_hold_exponential, ir_int(duration->site), mean);
    }
    IrValue time = model_sample(lowering, duration, ALGSIM_PROPERTY_PAUSE);
    return SIM_CALL_AT(lowering, CALL_hold, time);
}

static IrValue process_operation(Lowering *lowering, const Expr *call) {
    const Expr *first = call->operands.items[0];
    if (first->kind == EXPR_PLACE) return place_operation(lowering, call);
    if (first->type.kind == TYPE_CONDITION) return condition_operation(lowering, call);
    if (call->operation == OPERATION_AWAIT) return await(lowering, call);
    if (call->operation == OPERATION_JOIN_FIRST) return join_first(lowering, first);
    if (call->operation == OPERATION_HOLD) return hold_for(lowering, first);
    IrValue task = lower_expression(lowering, first);
    if (call->operation == OPERATION_WAKE) return SIM_CALL_AT(lowering, CALL_wake, task);
    if (call->operation == OPERATION_CANCEL) return SIM_CALL_AT(lowering, CALL_cancel, task);
    IrValue limit = deadline(lowering, call);
    return SIM_CALL_AT(lowering, CALL_join, task, limit);
}

IrValue model_process_operation(Lowering *lowering, const Expr *call) {
    if (call->operation == OPERATION_GIVE_UP) {
        SIM_CALL_AT(lowering, CALL_give_up);
        lower_stop_short(lowering);
        return ir_nothing();
    }
    IrValue result = process_operation(lowering, call);
    if (!call->may_stop) return result;
    return lowering->in_atomic ? lower_stop_if_gave_up(lowering, result, call->type)
                               : lower_stop_if_cancelled(lowering, result, call->type);
}
