/* The C functions that generated code calls. The C compiler holds each row to its declaration, and
 * runtime_call holds each call to its row. */
#ifndef LOWER_RUNTIME_H
#define LOWER_RUNTIME_H

#include "ir/ir.h"

/* clang-format off */
/* A PURE function reads and writes none of the program's memory. One that WAITS leaves by a jump,
 * through stack_switch or stack_return. */
#define RUNTIME_FUNCTIONS(X) /* id, symbol, effect, result, parameters */ \
    X(source, algsim_source, ACTS, AlgSimName, AlgSim *, const char *, int) \
    X(centre, algsim_centre, ACTS, AlgSimName, AlgSim *, const char *, int) \
    X(centre_array, algsim_centre_array, ACTS, AlgSimName, AlgSim *, const char *, double, int) \
    X(source_array, algsim_source_array, ACTS, AlgSimName, AlgSim *, const char *, double, bool, \
      int) \
    X(measure_array, algsim_measure_array, ACTS, AlgSimName, AlgSim *, const char *, double, \
      bool, int) \
    X(result_array, algsim_result_array, ACTS, AlgSimName, AlgSim *, const char *, double, \
      AlgSimFunction, int) \
    X(source_member, algsim_source_member, ACTS, AlgSimName, AlgSim *, AlgSimName, int64_t, int) \
    X(member_count, algsim_member_count, ACTS, int64_t, AlgSim *, AlgSimName) \
    X(number, algsim_number, ACTS, const AlgSimValue *, AlgSim *, double, int) \
    X(distribution, algsim_distribution, ACTS, const AlgSimValue *, AlgSim *, \
      AlgSimDistribution, const double *, int, int) \
    X(data, algsim_data, ACTS, const AlgSimValue *, AlgSim *, AlgSimDistribution, const char *, \
      const char *, int) \
    X(function, algsim_function, ACTS, const AlgSimValue *, AlgSim *, AlgSimFunction, int) \
    X(schedule, algsim_schedule, ACTS, const AlgSimValue *, AlgSim *, const double *, int, \
      const double *, int, int) \
    X(instants, algsim_instants, ACTS, const AlgSimValue *, AlgSim *, const double *, int, int) \
    X(data_instants, algsim_data_instants, ACTS, const AlgSimValue *, AlgSim *, const char *, \
      const char *, int) \
    X(elapsed, algsim_elapsed, ACTS, double, AlgSim *, int, double, int, double, int) \
    X(check_duration_data, algsim_check_duration_data, ACTS, void, AlgSim *, int, int) \
    X(scale_levels, algsim_scale_levels, ACTS, void, double *, int, double) \
    X(operation, algsim_operation, ACTS, const AlgSimValue *, AlgSim *, AlgSimOperator, \
      const AlgSimValue *, const AlgSimValue *, const AlgSimValue *, int) \
    X(expression, algsim_expression, ACTS, const AlgSimValue *, AlgSim *, AlgSimProperty, \
      const AlgSimValue *, AlgSimFunction, int) \
    X(set, algsim_set, ACTS, void, AlgSim *, AlgSimName, int64_t, AlgSimProperty, \
      const AlgSimValue *) \
    X(set_for, algsim_set_for, ACTS, void, AlgSim *, AlgSimName, int64_t, AlgSimProperty, \
      AlgSimName, const AlgSimValue *) \
    X(set_with, algsim_set_with, ACTS, void, AlgSim *, AlgSimName, int64_t, AlgSimName, \
      AlgSimName, int64_t, const AlgSimValue *) \
    X(class, algsim_class, ACTS, AlgSimName, AlgSim *, const char *, int) \
    X(class_number, algsim_class_number, ACTS, int64_t, AlgSim *, AlgSimName, int64_t, int) \
    X(may_change_class, algsim_may_change_class, ACTS, void, AlgSim *, AlgSimName, AlgSimName, \
      bool) \
    X(team, algsim_team, ACTS, AlgSimName, AlgSim *, const char *, double, int) \
    X(team_serves, algsim_team_serves, ACTS, void, AlgSim *, AlgSimName, int64_t, AlgSimName, \
      int64_t, int) \
    X(on_leaving, algsim_on_leaving, ACTS, void, AlgSim *, AlgSimName, AlgSimProcedure) \
    X(give_attribute, algsim_give_attribute, ACTS, void, AlgSim *, AlgSimName, int, \
      const char *, const AlgSimValue *) \
    X(may_end, algsim_may_end, ACTS, void, AlgSim *, AlgSimName) \
    X(serve_as_arrived, algsim_serve_as_arrived, ACTS, void, AlgSim *, AlgSimName) \
    X(take_rows_on_arrival, algsim_take_rows_on_arrival, ACTS, void, AlgSim *, const AlgSimValue *, \
      int) \
    X(drawn_by_code, algsim_drawn_by_code, ACTS, void, AlgSim *, const AlgSimValue *) \
    X(drawn_once, algsim_drawn_once, ACTS, void, AlgSim *, const AlgSimValue *) \
    X(random_hold, algsim_random_hold, ACTS, void, AlgSim *, double, double, int) \
    X(single_queue, algsim_single_queue, ACTS, void, AlgSim *, const char *, double, int) \
    X(line, algsim_line, ACTS, AlgSimName, AlgSim *, AlgSimName, const char *, double, int) \
    X(event_labels, algsim_event_labels, ACTS, void, AlgSim *, const char *, const char *, \
      const char *) \
    X(to, algsim_to, ACTS, AlgSimTarget *, AlgSim *, AlgSimName, int64_t, int) \
    X(to_exit, algsim_to_exit, ACTS, AlgSimTarget *, AlgSim *, bool, int) \
    X(to_selector, algsim_to_selector, ACTS, AlgSimTarget *, AlgSim *, AlgSimSelector, int) \
    X(to_computed, algsim_to_computed, ACTS, AlgSimTarget *, AlgSim *, AlgSimFunction, int) \
    X(add_option, algsim_add_option, ACTS, void, AlgSim *, AlgSimTarget *, AlgSimTarget *, \
      double) \
    X(route, algsim_route, ACTS, void, AlgSim *, int) \
    X(route_from, algsim_route_from, ACTS, void, AlgSim *, AlgSimName, int64_t, AlgSimOutlet) \
    X(route_for, algsim_route_for, ACTS, void, AlgSim *, AlgSimName) \
    X(route_if, algsim_route_if, ACTS, void, AlgSim *, AlgSimFunction) \
    X(route_to, algsim_route_to, ACTS, void, AlgSim *, AlgSimTarget *) \
    X(draw, algsim_draw, ACTS, double, AlgSim *, int, AlgSimDistribution, const double *, int, \
      int) \
    X(draw_exponential, algsim_draw_exponential, ACTS, double, AlgSim *, int, double, int) \
    X(draw_data, algsim_draw_data, ACTS, double, AlgSim *, int, AlgSimDistribution, \
      const char *, const char *, int) \
    X(draw_normal_for, algsim_draw_normal_for, ACTS, double, AlgSim *, int, AlgSimProperty, \
      double, double, int) \
    X(clock, algsim_clock, ACTS, double, AlgSim *) \
    X(index, algsim_index, ACTS, int64_t, AlgSim *, int) \
    X(state, algsim_state, ACTS, int64_t, AlgSim *, AlgSimName, int64_t, AlgSimState, int) \
    X(attribute, algsim_attribute, ACTS, double, AlgSim *, int, int) \
    X(set_attribute, algsim_set_attribute, ACTS, void, AlgSim *, int, double, int) \
    X(observe, algsim_observe, ACTS, void, AlgSim *, AlgSimName, double, int) \
    X(observe_member, algsim_observe_member, ACTS, void, AlgSim *, AlgSimName, int64_t, double, \
      int) \
    X(next_customer, algsim_next_customer, ACTS, double, AlgSim *) \
    X(close_window, algsim_close_window, ACTS, void, AlgSim *, int) \
    X(variables_changed, algsim_variables_changed, ACTS, void, AlgSim *) \
    X(period_level, algsim_period_level, ACTS, double, AlgSim *, AlgSimProperty, const double *, \
      int, const double *, int, int) \
    X(optimise, algsim_optimise, ACTS, void, AlgSim *, const AlgSimProblem *, int) \
    X(vary, algsim_vary, ACTS, void, AlgSim *, const char *, int64_t, AlgSimWord *, \
      AlgSimArray *, int, double, double, double, int) \
    X(objective, algsim_objective, ACTS, void, AlgSim *, double, int) \
    X(require, algsim_require, ACTS, void, AlgSim *, const char *, const char *, int64_t, int, \
      double, double) \
    X(semaphore, algsim_semaphore, ACTS, AlgSimName, AlgSim *, const char *, double, double, int) \
    X(channel, algsim_channel, ACTS, AlgSimName, AlgSim *, const char *, double, double, int) \
    X(stage, algsim_stage, ACTS, AlgSimName, AlgSim *, const AlgSimProcess *, int) \
    X(used_by_processes, algsim_used_by_processes, ACTS, void, AlgSim *, AlgSimName, bool) \
    X(used_by, algsim_used_by, ACTS, void, AlgSim *, AlgSimName, const char *) \
    X(used_for, algsim_used_for, ACTS, void, AlgSim *, AlgSimName, AlgSimCentreUse) \
    X(activate, algsim_activate, ACTS, AlgSimTask, AlgSim *, const AlgSimProcess *, \
      const AlgSimWord *, int) \
    X(give_up, algsim_give_up, ACTS, void, AlgSim *, int) \
    X(cancel, algsim_cancel, ACTS, void, AlgSim *, AlgSimTask, int) \
    X(gave_up, algsim_gave_up, ACTS, int64_t, AlgSim *) \
    X(wake, algsim_wake, ACTS, void, AlgSim *, AlgSimTask, int) \
    X(signal, algsim_signal, ACTS, void, AlgSim *, AlgSimName, int64_t, int64_t, int) \
    X(release, algsim_release, ACTS, void, AlgSim *, AlgSimName, int64_t, int) \
    X(hold, algsim_hold, WAITS, double, AlgSim *, double, int) \
    X(hold_exponential, algsim_hold_exponential, WAITS, double, AlgSim *, int, double, int) \
    X(join, algsim_join, WAITS, int64_t, AlgSim *, AlgSimTask, double, int) \
    X(request, algsim_request, WAITS, int64_t, AlgSim *, AlgSimName, int64_t, double, int) \
    X(visit, algsim_visit, WAITS, int64_t, AlgSim *, AlgSimName, int64_t, int) \
    X(visit_for, algsim_visit_for, WAITS, int64_t, AlgSim *, AlgSimName, int64_t, double, int) \
    X(join_first, algsim_join_first, WAITS, int64_t, AlgSim *, const AlgSimTask *, int64_t, int) \
    X(acquire, algsim_acquire, WAITS, void, AlgSim *, AlgSimName, int64_t, int64_t, int) \
    X(send, algsim_send, WAITS, void, AlgSim *, AlgSimName, int64_t, int64_t, int) \
    X(receive, algsim_receive, WAITS, int64_t, AlgSim *, AlgSimName, int64_t, int) \
    X(atomic_acquire, algsim_atomic_acquire, ACTS, void, AlgSim *, AlgSimName, int64_t, int64_t, \
      int) \
    X(atomic_signal, algsim_atomic_signal, ACTS, void, AlgSim *, AlgSimName, int64_t, int64_t, \
      int) \
    X(atomic_send, algsim_atomic_send, ACTS, void, AlgSim *, AlgSimName, int64_t, int64_t, \
      AlgSimWordKind, int) \
    X(atomic_receive, algsim_atomic_receive, ACTS, int64_t, AlgSim *, AlgSimName, int64_t, \
      AlgSimWordKind, int) \
    X(send_owned, algsim_send_owned, ACTS, void, AlgSim *, AlgSimName, int64_t, int64_t, \
      AlgSimWordKind, int) \
    X(monitor_enter, algsim_monitor_enter, ACTS, AlgSimMonitor *, AlgSim *, AlgSimName, int64_t, \
      int) \
    X(monitor_leave, algsim_monitor_leave, ACTS, void, AlgSim *, AlgSimMonitor *, int) \
    X(condition_wait, algsim_condition_wait, ACTS, int64_t, AlgSim *, AlgSimWord *, double, int) \
    X(condition_signal, algsim_condition_signal, WAITS, void, AlgSim *, AlgSimWord *, int) \
    X(condition_length, algsim_condition_length, ACTS, int64_t, AlgSim *, AlgSimWord *) \
    X(actor_send, algsim_actor_send, ACTS, void, AlgSim *, const AlgSimMethod *, \
      const AlgSimWord *, int) \
    X(actor_call, algsim_actor_call, WAITS, int64_t, AlgSim *, const AlgSimMethod *, \
      const AlgSimWord *, int) \
    X(actor_reply, algsim_actor_reply, ACTS, void, AlgSim *, AlgSimWord *, int64_t) \
    X(actor_become, algsim_actor_become, ACTS, void, AlgSimWord *, int64_t) \
    X(await_begin, algsim_await_begin, ACTS, void, AlgSim *, double, int) \
    X(await_test, algsim_await_test, WAITS, int64_t, AlgSim *, int64_t) \
    X(await_read, algsim_await_read, ACTS, void, AlgSim *, const void *) \
    X(await_written, algsim_await_written, ACTS, void, AlgSim *, const void *) \
    X(await_compare, algsim_await_compare, ACTS, void, AlgSim *, int64_t, double, double, double) \
    X(main, algsim_main, ACTS, int, const AlgSimProgram *, int, char **) \
    X(parameter_integer, algsim_parameter_integer, ACTS, int64_t, AlgSim *, int, int64_t) \
    X(parameter_real, algsim_parameter_real, ACTS, double, AlgSim *, int, double) \
    X(parameter_text, algsim_parameter_text, ACTS, const char *, AlgSim *, int, const char *) \
    X(parameter_array, algsim_parameter_array, ACTS, AlgSimArray *, AlgSim *, int, \
      AlgSimArray *, int64_t, bool, int) \
    X(column, algsim_column, ACTS, AlgSimArray *, AlgSim *, const char *, const char *, bool, \
      int64_t, int) \
    X(numbered_column, algsim_numbered_column, ACTS, AlgSimText, AlgSim *, int64_t, int) \
    X(define, algsim_define, ACTS, void, AlgSim *, AlgSimSetting, double, int) \
    X(define_unit, algsim_define_unit, ACTS, void, AlgSim *, const char *) \
    X(define_automatic_warmup, algsim_define_automatic_warmup, ACTS, void, AlgSim *, int) \
    X(queue_setting, algsim_queue_setting, ACTS, double, AlgSim *, AlgSimSetting, double, int) \
    X(simulate, algsim_simulate, ACTS, void, AlgSim *, int) \
    X(print_report, algsim_print_report, ACTS, void, AlgSim *, int) \
    X(print_states, algsim_print_states, ACTS, void, AlgSim *, int) \
    X(print_customers, algsim_print_customers, ACTS, void, AlgSim *, int64_t, int) \
    X(print_events, algsim_print_events, ACTS, void, AlgSim *, int64_t, int) \
    X(metric, algsim_metric, ACTS, double, AlgSim *, AlgSimName, int64_t, AlgSimName, int64_t, \
      int) \
    X(margin, algsim_margin, ACTS, double, AlgSim *, AlgSimName, int64_t, AlgSimName, int64_t, \
      int) \
    X(read, algsim_read, ACTS, double, AlgSim *, const AlgSimReading *, int) \
    X(read_margin, algsim_read_margin, ACTS, double, AlgSim *, const AlgSimReading *, int) \
    X(state_metric, algsim_state_metric, ACTS, int64_t, AlgSim *, int64_t, int) \
    X(period_count, algsim_period_count, ACTS, int64_t, AlgSim *, int) \
    X(power_integer, algsim_power_integer, PURE, int64_t, AlgSim *, int64_t, int64_t, int) \
    X(power, algsim_power, PURE, double, AlgSim *, double, double, int) \
    X(log, algsim_log, PURE, double, AlgSim *, double, int) \
    X(whole_index, algsim_whole_index, ACTS, int64_t, AlgSim *, double, int) \
    X(check_pairing, algsim_check_pairing, ACTS, void, AlgSim *, int64_t, int64_t, int) \
    X(text_from, algsim_text_from, ACTS, AlgSimText, AlgSim *, const char *) \
    X(text_characters, algsim_text_characters, ACTS, const char *, AlgSimText) \
    X(text_retain, algsim_text_retain, ACTS, void, AlgSimText) \
    X(text_release, algsim_text_release, ACTS, void, AlgSimText) \
    X(text_join, algsim_text_join, ACTS, AlgSimText, AlgSim *, AlgSimText, AlgSimText, int) \
    X(text_equal, algsim_text_equal, ACTS, int64_t, AlgSimText, AlgSimText) \
    X(text_length, algsim_text_length, ACTS, int64_t, AlgSimText) \
    X(array_new, algsim_array_new, ACTS, AlgSimArray *, AlgSim *, AlgSimElement, \
      const int64_t *, int, int) \
    X(array_release, algsim_array_release, ACTS, void, AlgSimArray *) \
    X(array_check, algsim_array_check, ACTS, void, AlgSim *, const AlgSimArray *, \
      const int64_t *, int) \
    X(object_copy, algsim_object_copy, ACTS, void *, AlgSim *, const void *) \
    X(object_retain, algsim_object_retain, ACTS, void, void *) \
    X(object_release, algsim_object_release, ACTS, void, AlgSim *, void *) \
    X(object_assign, algsim_object_assign, ACTS, void, AlgSim *, void *, void *, int64_t, int) \
    X(object_read, algsim_object_read, ACTS, void, AlgSim *, const void *) \
    X(record_new, algsim_record_new, ACTS, AlgSimWord *, AlgSim *, const AlgSimLayout *) \
    X(actor_new, algsim_actor_new, ACTS, AlgSimWord *, AlgSim *, const AlgSimLayout *) \
    X(list_new, algsim_list_new, ACTS, AlgSimList *, AlgSim *, AlgSimWordKind) \
    X(list_append, algsim_list_append, ACTS, void, AlgSim *, AlgSimList *, int64_t, int) \
    X(list_insert, algsim_list_insert, ACTS, void, AlgSim *, AlgSimList *, int64_t, int64_t, int) \
    X(list_remove, algsim_list_remove, ACTS, int64_t, AlgSim *, AlgSimList *, int64_t, int) \
    X(list_read, algsim_list_read, ACTS, void, AlgSim *, const AlgSimList *, int64_t) \
    X(list_lock, algsim_list_lock, ACTS, void, AlgSimList *) \
    X(list_unlock, algsim_list_unlock, ACTS, void, AlgSim *, AlgSimList *) \
    X(atomic_begin, algsim_atomic_begin, ACTS, void, AlgSim *, int64_t, int) \
    X(atomic_commit, algsim_atomic_commit, ACTS, void, AlgSim *) \
    X(atomic_fail, algsim_atomic_fail, ACTS, void, AlgSim *) \
    X(atomic_undo, algsim_atomic_undo, ACTS, void, AlgSim *) \
    X(atomic_retry, algsim_atomic_retry, ACTS, void, AlgSim *, int) \
    X(atomic_log, algsim_atomic_log, ACTS, void, AlgSim *, void *, AlgSimElement) \
    X(atomic_variables_changed, algsim_atomic_variables_changed, ACTS, void, AlgSim *) \
    X(write, algsim_write, ACTS, void, AlgSim *, const char *, const AlgSimWord *, int) \
    X(exp, exp, PURE, double, double) \
    X(sin, sin, PURE, double, double) \
    X(cos, cos, PURE, double, double)

#define AS_RUNTIME_FUNCTION(id, ...) CALL_##id,
typedef enum RuntimeFunction { RUNTIME_FUNCTIONS(AS_RUNTIME_FUNCTION) } RuntimeFunction;
/* clang-format on */

IrValue runtime_address(IrModule *module, RuntimeFunction function);
IrValue runtime_call(IrBuilder *code, IrModule *module, RuntimeFunction function,
                     const IrValue *arguments, size_t count);

#endif
