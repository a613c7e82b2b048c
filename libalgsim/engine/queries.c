/* What a model's own expressions ask of the running replication. */
#include "engine/queries.h"

#include "engine/customer.h"
#include "engine/sampler.h"
#include "engine/statistics.h"
#include "model/rules.h"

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

double algsim_attribute(AlgSim *sim, int slot, int line) {
    Engine *engine = running_engine(sim, line);
    const Customer *customer = current_customer(engine, line);
    if (UNLIKELY(slot == ALGSIM_SLOT_WAIT)) return engine_time(engine, program_wait_so_far(engine));
    if (slot < 0)
        return slot == ALGSIM_SLOT_ENTRY ? engine_time(engine, customer->entered)
                                         : customer->priority;
    double value = customer->attributes[slot];
    if (UNLIKELY(isnan(value))) {
        const Model *model = engine->model;
        FAIL(sim, line, "este cliente de '%s' não tem valor para o atributo '%s'",
             "this customer of '%s' has no value for the attribute '%s'",
             model->sources.items[model->classes.items[customer->class_id].source].name,
             model->attribute_names.items[slot]);
    }
    return value;
}

void algsim_set_attribute(AlgSim *sim, int slot, double value, int line) {
    Customer *customer = current_customer(running_engine(sim, line), line);
    if (slot == ALGSIM_SLOT_ENTRY || slot == ALGSIM_SLOT_WAIT)
        FAIL(sim, line, "cliente.%s não pode mudar", "cliente.%s cannot change",
             spelt(sim->language, slot == ALGSIM_SLOT_ENTRY ? "entrada" : "espera"));
    if (slot >= 0) {
        customer->attributes[slot] = value;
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
