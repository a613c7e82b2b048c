/* The one-queue form, described as the network that it is short for: a source, a centre, a route.
 * Its means and sizes go through the library, so that -D can change them. */
#include "lower/model.h"
#include "model/rules.h"

#include <math.h>

static IrValue setting(Lowering *lowering, AlgSimSetting id, const Expr *expr) {
    if (expr) lowering->code.line = expr->span.line;
    IrValue value = model_real_or(lowering, expr, INFINITY);
    return SIM_CALL_AT(lowering, CALL_queue_setting, ir_int(id), value);
}

/* Servers, capacity or population: the items that follow the two letters. */
static IrValue size_of(Lowering *lowering, const ModelDeclaration *model, AlgSimSetting id) {
    size_t item = 2 + id - ALGSIM_SETTING_SERVERS;
    lowering->code.line = model->span.line;
    return setting(lowering, id, item < model->items.count ? model->items.items[item] : NULL);
}

static IrValue time_value(Lowering *lowering, const QueueTime *time, AlgSimSetting id,
                          AlgSimProperty property) {
    if (!time->mean)
        return model_per_use_value(lowering, &time->setting->value, setting_words[id], property);
    IrValue mean = setting(lowering, id, time->mean), arguments[2] = {mean};
    size_t count = 2;
    if (time->letter == ALGSIM_DISTRIBUTION_ERLANG) {
        arguments[0] = ir_real(time->phases);
        arguments[1] = mean;
    } else if (time->letter == ALGSIM_DISTRIBUTION_UNIFORM) {
        arguments[0] = ir_real(0);
        arguments[1] = ir_binary(&lowering->code, IR_ADD, mean, mean);
    } else {
        count = 1;
    }
    IrValue words = lower_words(lowering, arguments, count);
    return SIM_CALL_AT(lowering, CALL_distribution, ir_int(time->letter), words,
                       ir_int((int64_t)count));
}

static void set(Lowering *lowering, AlgSimName owner, AlgSimProperty property, IrValue value) {
    SIM_CALL(lowering, CALL_set, ir_int(owner), ir_int(ALGSIM_WHOLE), ir_int(property), value);
}

static void set_size(Lowering *lowering, const ModelDeclaration *model, AlgSimSetting id,
                     AlgSimProperty property) {
    IrValue size = size_of(lowering, model, id);
    set(lowering, QUEUE_CENTRE, property, SIM_CALL_AT(lowering, CALL_number, size));
}

static void declare_lines(Lowering *lowering, const SingleQueue *queue) {
    LIST_EACH (line, queue->lines) {
        lowering->code.line = line->line;
        IrValue share = model_real_or(lowering, line->share, 1 / (double)queue->lines.count);
        SIM_CALL_AT(lowering, CALL_line, ir_int(QUEUE_SOURCE), model_string(lowering, line->name),
                    share);
    }
    if (!queue->labels[0]) return;
    IrValue labels[3];
    for (int i = 0; i < 3; i++) labels[i] = model_string(lowering, queue->labels[i]);
    SIM_CALL(lowering, CALL_event_labels, labels[0], labels[1], labels[2]);
}

void model_declare_queue(Lowering *lowering, const SingleQueue *queue) {
    const ModelDeclaration *model = queue->declaration;
    IrValue name = model_string(lowering, model->name.name->text), whole = ir_int(ALGSIM_WHOLE);
    IrValue population = size_of(lowering, model, ALGSIM_SETTING_POPULATION);
    SIM_CALL_AT(lowering, CALL_single_queue, name, population);
    SIM_CALL_AT(lowering, CALL_source, name);
    SIM_CALL_AT(lowering, CALL_centre, model_string(lowering, queue->centre_name));
    SIM_CALL_AT(lowering, CALL_route);
    SIM_CALL(lowering, CALL_route_from, ir_int(QUEUE_SOURCE), whole, ir_int(ALGSIM_OUTLET_SERVED));
    IrValue centre = SIM_CALL_AT(lowering, CALL_to, ir_int(QUEUE_CENTRE), whole);
    SIM_CALL(lowering, CALL_route_to, centre);
    if (model->reads_trace) SIM_CALL(lowering, CALL_may_end, ir_int(QUEUE_SOURCE));
    declare_lines(lowering, queue);

    set(lowering, QUEUE_SOURCE, ALGSIM_PROPERTY_INTERVAL,
        time_value(lowering, &queue->arrivals, ALGSIM_SETTING_MEAN_INTERVAL,
                   ALGSIM_PROPERTY_INTERVAL));
    set(lowering, QUEUE_CENTRE, ALGSIM_PROPERTY_SERVICE,
        time_value(lowering, &queue->service, ALGSIM_SETTING_MEAN_SERVICE,
                   ALGSIM_PROPERTY_SERVICE));
    if (model->value.follows)
        set(lowering, QUEUE_CENTRE, ALGSIM_PROPERTY_SERVERS,
            model_per_use_value(lowering, &model->value, "servidores", ALGSIM_PROPERTY_SERVERS));
    else
        set_size(lowering, model, ALGSIM_SETTING_SERVERS, ALGSIM_PROPERTY_SERVERS);
    set_size(lowering, model, ALGSIM_SETTING_CAPACITY, ALGSIM_PROPERTY_CAPACITY);
    model_describe_properties(lowering, model);
}
