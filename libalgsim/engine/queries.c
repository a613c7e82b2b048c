/* What a model's own expressions ask of the running replication. */
#include "engine/queries.h"

#include "engine/centre.h"
#include "engine/customer.h"
#include "engine/measures.h"
#include "engine/process/await.h"
#include "engine/process/coverage.h"
#include "engine/process/messages.h"
#include "engine/process/process.h"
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

/* Those who finished in this instant count as gone, and their servers as taken by the next in line.
 */
int64_t centre_state(const CentreState *centre, AlgSimState state) {
    int64_t present = centre_seen_present(centre), busy = centre_serving(centre) - centre->leaving;
    int64_t room = centre->sharing ? centre->allowed - centre->repair.level - busy
                                   : centre->free + centre->leaving;
    if (centre->sharing ? room < 0 : room > 0 && centre->leaving)
        busy = busy + room < present ? busy + room : present;
    return state == ALGSIM_STATE_PRESENT ? present
           : state == ALGSIM_STATE_BUSY  ? busy
                                         : present - busy;
}

/* Each state of a centre is watched at an address of its own: so many bytes into the centre. */
static double read_centre_state(const void *address) {
    size_t state = (uintptr_t)address % _Alignof(CentreState);
    return (double)centre_state((const void *)((const char *)address - state), (AlgSimState)state);
}

void queries_note_change(Engine *engine, const CentreState *centre) {
    for (size_t state = 0; state <= ALGSIM_STATE_PRESENT; state++)
        await_note_change(engine, (const char *)centre + state);
}

int64_t algsim_state(AlgSim *sim, AlgSimName name, int64_t member, AlgSimState state, int line) {
    Engine *engine = running_engine(sim, line);
    size_t index = running_member(engine, name, member, line);
    DeclarationKind kind = engine->model->declarations.items[name].kind;
    if (kind != DECLARED_CENTRE) return messages_state(engine, kind, index);
    CentreState *centre = &engine->centres[index];
    if (UNLIKELY(engine->processes) &&
        await_note_read(engine, (char *)centre + state, read_centre_state))
        centre_add_feature(centre, FEATURE_AWAITED);
    return centre_state(centre, state);
}

static Customer *current_customer(Engine *engine, int line) {
    Customer *customer =
        engine->caller ? engine->caller->customer : process_customer(engine->running);
    if (UNLIKELY(!customer || customer->role != ROLE_CUSTOMER)) customer = customer_owner(customer);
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
             slot == ALGSIM_SLOT_ENTRY ? "entrada" : "espera");
    if (slot >= 0) {
        customer->attributes[slot] = value;
        return;
    }
    ENFORCE(sim, line, rule_property, ALGSIM_PROPERTY_PRIORITY, value);
    customer->priority = value;
}

static __attribute__((noinline)) void check_observation(Engine *engine, AlgSimName measure,
                                                        double value, int line) {
    if (engine->phase != PHASE_FOLLOWING)
        ENFORCE(engine->sim, line, rule_range, engine->model->declarations.items[measure].name,
                RANGE_FINITE, value);
}

static inline void observe(Engine *engine, AlgSimName measure, size_t index, double value,
                           int line) {
    Gathered *gathered = &engine->measures[index];
    if (UNLIKELY(!isfinite(value)))
        check_observation(engine, measure, value, line);
    else if (gathered->over_time)
        measures_set_level(engine, gathered, value);
    else
        coverage_observe(engine, gathered, value);
}

void algsim_observe(AlgSim *sim, AlgSimName measure, double value, int line) {
    Engine *engine = running_engine(sim, line);
    observe(engine, measure, engine->spans[measure].first, value, line);
}

void algsim_observe_member(AlgSim *sim, AlgSimName array, int64_t member, double value, int line) {
    Engine *engine = running_engine(sim, line);
    observe(engine, array, running_member(engine, array, member, line), value, line);
}

void algsim_close_window(AlgSim *sim, int line) {
    Engine *engine = running_engine(sim, line);
    engine->closed_by_program = true;
    statistics_close(engine);
}
