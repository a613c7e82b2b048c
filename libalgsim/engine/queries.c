/* What a model's own expressions ask of the running replication. */
#include "engine/queries.h"

#include "engine/customer.h"
#include "engine/operation_calls.h"
#include "engine/sampler.h"
#include "engine/statistics.h"
#include "model/rules.h"
#include "runtime/heap.h"

#include <math.h>

void queries_fail_outside_run(AlgSim *sim, int line) {
    FAIL(sim, line, "isto só vale durante a simulação, numa expressão do modelo ou num processo",
         "this only works during the simulation, in an expression of the model or in a process");
}

void queries_fail_member(Engine *engine, AlgSimName name, int64_t member, int line) {
    model_member(engine->sim, engine->model, name, member, line);
    FAIL(engine->sim, line, "'%s' não é um vetor", "'%s' is not an array",
         engine->model->declarations.items[name].name);
}

double algsim_clock(AlgSim *sim) {
    return sim->engine ? engine_time(sim->engine, sim->engine->now) : sim->clock;
}

static Customer *current_customer(Engine *engine, int line) {
    Customer *customer = engine->caller ? engine->caller->customer : NULL;
    if (!customer || customer->role != ROLE_CUSTOMER) customer = customer_at_hand(engine);
    if (!customer)
        FAIL(engine->sim, line,
             "aqui não há cliente: esta expressão não corre em nome de alguém vindo de uma fonte",
             "there is no cliente here: this expression does not run on behalf of anybody from a "
             "source");
    return customer;
}

static double batch_size(Engine *engine, int line) {
    const Caller *caller = engine->caller;
    if (!caller || !caller->customer || !caller->centre || !caller->centre->operations)
        FAIL(engine->sim, line, "tamanho_do_lote só existe no servico de um centro com lote",
             "tamanho_do_lote only exists in the servico of a centre with lote");
    return (double)engine->operation_calls->batch_size(engine, caller->customer);
}

int64_t algsim_class_number(AlgSim *sim, AlgSimName class_id, int64_t member, int line) {
    Engine *engine = running_engine(sim, line);
    size_t offset = running_member(engine, class_id, member, line) - engine->spans[class_id].first;
    return (int64_t)(model_class(engine->model, class_id) + offset);
}

static void change_class(AlgSim *sim, Customer *customer, double number, int line) {
    const Model *model = sim->engine->model;
    if (!(number >= 0 && number < (double)model->classes.count) ||
        !model->classes.items[(size_t)number].is_assigned)
        FAIL(sim, line, "o modelo não anunciou esta mudança de classe (algsim_may_change_class)",
             "the model did not announce this change of class (algsim_may_change_class)");
    customer->class_id = (uint32_t)number;
}

double algsim_attribute(AlgSim *sim, int slot, int line) {
    Engine *engine = running_engine(sim, line);
    if (UNLIKELY(slot == ALGSIM_SLOT_BATCH)) return batch_size(engine, line);
    const Customer *customer = current_customer(engine, line);
    engine->has_read_customer = true;
    if (UNLIKELY(slot == ALGSIM_SLOT_WAIT)) return engine_time(engine, program_wait_so_far(engine));
    if (slot == ALGSIM_SLOT_CLASS) return customer->class_id;
    if (slot < 0)
        return slot == ALGSIM_SLOT_ENTRY ? engine_time(engine, customer->entered)
                                         : customer->priority;
    double value = customer->attributes[slot];
    if (UNLIKELY(isnan(value))) {
        const Model *model = engine->model;
        FAIL(sim, line, "este cliente de '%s' não tem valor para o atributo '%s'",
             "this customer of '%s' has no value for the attribute '%s'",
             model->sources.items[model->classes.items[customer->trip_class].source].name,
             model->attribute_names.items[slot]);
    }
    return value;
}

void algsim_set_attribute(AlgSim *sim, int slot, double value, int line) {
    Customer *customer = current_customer(running_engine(sim, line), line);
    if (slot == ALGSIM_SLOT_ENTRY || slot == ALGSIM_SLOT_WAIT)
        FAIL(sim, line, "cliente.%s não pode mudar", "cliente.%s cannot change",
             spelt(sim->language, slot == ALGSIM_SLOT_ENTRY ? "entrada" : "espera"));
    if (UNLIKELY(transaction_of(sim)))
        algsim_atomic_log(sim, slot >= 0 ? &customer->attributes[slot] : &customer->priority,
                          ALGSIM_ELEMENT_WORD);
    if (slot >= 0) {
        customer->attributes[slot] = value;
        return;
    }
    if (slot == ALGSIM_SLOT_CLASS) {
        change_class(sim, customer, value, line);
        return;
    }
    ENFORCE(sim, line, rule_property, ALGSIM_PROPERTY_PRIORITY, value);
    customer->priority = value;
}

void algsim_close_window(AlgSim *sim, int line) {
    Engine *engine = running_engine(sim, line);
    engine->closed_by_program = true;
    statistics_close(engine);
}
