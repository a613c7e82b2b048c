#include "engine/setup.h"

#include "engine/centre.h"
#include "engine/discipline.h"
#include "engine/measures.h"
#include "engine/operation_calls.h"
#include "engine/passive_queue.h"
#include "engine/prefetch.h"
#include "engine/routing.h"
#include "engine/sampler.h"
#include "engine/selector.h"
#include "engine/servers.h"
#include "engine/sharing.h"
#include "engine/source.h"
#include "engine/statistics.h"

#include <math.h>

static ValueSampler **sampler_for(ClassAtCentre *visits, AlgSimProperty property) {
    return property == ALGSIM_PROPERTY_SERVICE ? &visits->service : &visits->patience;
}

static void open_samplers(Engine *engine, CentreState *centre, AlgSimProperty property) {
    const Centre *spec = centre->spec;
    const size_t *firsts = run_first_sharers(&engine->arena, spec, property);
    for (size_t i = 0; i < centre->class_count; i++) {
        const Visit *visit = &spec->visits.items[i];
        const Value *value = visit_value(visit, property);
        if (!value && property == ALGSIM_PROPERTY_PATIENCE) continue;
        size_t first = firsts[i];
        if (first == i) {
            ValueSampler *sampler = property == ALGSIM_PROPERTY_SERVICE
                                        ? &centre->classes[i].own_service
                                        : NEW(&engine->arena, ValueSampler);
            *sampler_for(&centre->classes[i], property) = sampler;
            sampler_init(engine, sampler, value, &centre->owner, (int)property,
                         run_variant(spec, visit, property));
        }
        *sampler_for(&centre->classes[i], property) =
            *sampler_for(&centre->classes[first], property);
    }
}

/* Several filas are a queue each, unless the discipline has no queue or ranks them itself. So are
 * the parts of an assembly. */
static void open_queues(Engine *engine, CentreState *centre) {
    AlgSimDiscipline discipline = centre->spec->discipline;
    bool by_class = engine->model->single_queue && engine->model->classes.count > 1 &&
                    discipline != ALGSIM_DISCIPLINE_PS &&
                    discipline != ALGSIM_DISCIPLINE_PREEMPTIVE;
    centre->queue_count = by_class ? engine->model->classes.count : 1;
    if (centre_has(centre->spec, ALGSIM_PROPERTY_ASSEMBLY)) {
        by_class = true;
        centre->queue_count = centre->spec->visits.count;
    }
    centre->queues =
        by_class ? NEW_ARRAY(&engine->arena, WaitQueue, centre->queue_count) : &centre->queue;
    if (by_class) centre->features |= FEATURE_ORDERED;
    for (size_t i = 0; i < centre->queue_count; i++) {
        link_init(&centre->queues[i].list);
        centre->queues[i].has_one_server = centre->spec->servers == 1;
    }
}

static void open_classes(Engine *engine, CentreState *centre) {
    const Centre *spec = centre->spec;
    unsigned flags =
        (centre->features & (FEATURE_IN_PIECES | FEATURE_OPERATED | FEATURE_HOLDS)
             ? RECORDER_HAS_WORK
             : 0U) |
        (centre->features & (FEATURE_IN_PIECES | FEATURE_OPERATED) ? RECORDER_IS_TOLD_WORK : 0U);
    centre->class_count = spec->visits.count;
    centre->classes = centre->class_count == 1
                          ? &centre->visits
                          : NEW_ARRAY(&engine->arena, ClassAtCentre, centre->class_count);
    for (size_t i = 0; i < centre->class_count; i++) {
        ClassAtCentre *visits = &centre->classes[i];
        visits->centre = centre;
        const Visit *visit = &spec->visits.items[i];
        recorder_init(&visits->recorder, &engine->accumulator, visit->row, spec, flags);
        visits->always_draws_patience = visit->patience && value_is_independent(visit->patience);
        visits->queue = &centre->queues[i < centre->queue_count ? i : centre->queue_count - 1];
        centre->classes_in_order += visit->class_id == i;
    }
    open_samplers(engine, centre, ALGSIM_PROPERTY_SERVICE);
    if (spec->has_patience) open_samplers(engine, centre, ALGSIM_PROPERTY_PATIENCE);
}

/* A large selector is taken to, without looking. */
static bool may_lead_to(const Target *target, size_t centre) {
    enum { MOST_LOOKED_AT = 64 };
    if (target->kind != TARGET_SELECTOR)
        return target->kind == TARGET_CENTRE && target->index == centre;
    if (target->options.count > MOST_LOOKED_AT) return true;
    LIST_EACH (option, target->options)
        if (may_lead_to(option->target, centre)) return true;
    return false;
}

/* A customer that comes straight back keeps its place, which matters only where places are few. */
static bool may_keep_place(const Engine *engine, const CentreState *centre) {
    if (centre->spec->capacity == INFINITY) return false;
    LIST_EACH (edge, centre->spec->edges[ALGSIM_OUTLET_SERVED])
        if (may_lead_to(edge->target, centre_index(engine, centre))) return true;
    return false;
}

static unsigned features_of(const Engine *engine, const CentreState *centre) {
    const Centre *spec = centre->spec;
    unsigned features = centre->discipline->features;
    if (spec->visits.count > 1) features |= FEATURE_CLASSES;
    if (spec->has_patience) features |= FEATURE_PATIENCE;
    if (spec->is_operated)
        features |= FEATURE_OPERATED;
    else if (features & (FEATURE_PREEMPTS | FEATURE_SLICED | FEATURE_SHARED) ||
             spec->property[ALGSIM_PROPERTY_UPTIME])
        features |= FEATURE_IN_PIECES;
    if (spec->can_be_blocked || may_keep_place(engine, centre)) features |= FEATURE_HOLDS;
    if (spec->blocks) features |= FEATURE_BLOCKS;
    if (spec->held || (spec->visited && engine->model->stages.count)) features |= FEATURE_HELD;
    if (engine->run->trace) features |= FEATURE_TRACED;
    if (engine->sample->states) features |= FEATURE_STATES;
    return features;
}

static Ticks property_ticks(const Engine *engine, const Centre *spec, AlgSimProperty property) {
    return clock_ticks(engine->scale, value_number(spec->property[property], 0));
}

static void open_centre(Engine *engine, CentreState *centre, const Centre *spec) {
    centre->spec = spec;
    centre->discipline = &disciplines[spec->discipline];
    centre->features = features_of(engine, centre);
    centre->capacity = spec->capacity < INFINITY ? (int64_t)spec->capacity : INT64_MAX;
    centre->owner = (Owner){spec->declaration, spec->member, centre};
    centre->next_hop =
        routing_next_hop_of(engine, &spec->edges[ALGSIM_OUTLET_SERVED], &centre->own_hop);
    centre->lets_go_at_once = !spec->on_leaving && !(centre->features & FEATURE_HOLDS);
    if (centre->features & FEATURE_SLICED) {
        /* Halved limits, so that a slice with its switch is still a duration. */
        Ticks quantum = property_ticks(engine, spec, ALGSIM_PROPERTY_QUANTUM),
              change = property_ticks(engine, spec, ALGSIM_PROPERTY_SWITCH);
        centre->quantum = quantum < TICKS_FAR / 2 ? quantum : TICKS_FAR / 2;
        centre->switch_time = change < TICKS_FAR / 2 ? change : TICKS_FAR / 2;
    }
    link_init(&centre->resumed);
    link_init(&centre->leavers);
    link_init(&centre->entrants);
    open_queues(engine, centre);
    open_classes(engine, centre);
    servers_init(engine, centre);
    if (centre->features & FEATURE_SHARED) sharing_init(engine, centre);
}

static void open_spans(Engine *engine) {
    MemberRange *span = engine->spans =
        arena_raw(&engine->arena, engine->model->declarations.count, sizeof(MemberRange));
    LIST_EACH (declared, engine->model->declarations)
        *span++ = (MemberRange){declared->is_array ? 1 : (uint64_t)ALGSIM_WHOLE, declared->count,
                                declared->first};
}

static Shape shape_of(const Engine *engine) {
    const Model *model = engine->model;
    if (!engine->trips_are_visits || model->sources.count != 1 || !engine->sources->is_simple ||
        model->calls_program || engine->processes || !engine->centres->lets_go_at_once)
        return SHAPE_ANY;
    return engine->centres->features ? SHAPE_ONE_CENTRE : SHAPE_ONE_QUEUE;
}

void setup_state(Engine *engine) {
    const Model *model = engine->model;
    Arena *arena = &engine->arena;
    accumulator_init(&engine->accumulator, engine->sim, engine->run, engine->sample, arena,
                     engine->simd);
    engine->scale = engine->accumulator.window.plan.scale;
    engine->unit = 1 / engine->scale;
    engine->customer_size =
        sizeof(Customer) +
        (model->attribute_names.count + (engine->run->trace != NULL)) * sizeof(double);
    engine->trips_are_visits = model->trips_are_visits;
    engine->outgrows_cache = model->centres.count > MOST_CENTRES_IN_CACHE;
    link_init(&engine->ready);
    open_spans(engine);
    measures_init(engine);
    passive_queues_init(engine);
    engine->class_totals = NEW_ARRAY(arena, ClassTotals, model->classes.count);
    engine->selectors = selectors_open(engine->simd, arena, engine->run);
    engine->centres = NEW_ARRAY(arena, CentreState, model->centres.count);
    for (size_t i = 0; i < model->centres.count; i++)
        open_centre(engine, &engine->centres[i], &model->centres.items[i]);
    engine->operation_calls->open(engine);
    const Memberships *memberships = selectors_memberships(engine->selectors, arena, model);
    for (size_t i = 0; memberships && i < model->centres.count; i++) {
        engine->centres[i].memberships = memberships[i];
        if (memberships[i].count) engine->centres[i].features |= FEATURE_COMPARED;
        selector_update(&engine->centres[i]);
    }
    for (size_t i = 0; i < model->centres.count; i++) centre_choose_steps(&engine->centres[i]);
    statistics_init(engine);
}

Shape setup_first_events(Engine *engine) {
    const Model *model = engine->model;
    Arena *arena = &engine->arena;
    for (size_t i = 0; i < model->centres.count; i++) servers_start(engine, &engine->centres[i]);
    for (size_t i = 0; i < model->teams.count; i++) servers_start(engine, &engine->teams[i]);
    engine->sources = NEW_ARRAY(arena, SourceState, model->sources.count);
    for (size_t i = 0; i < model->sources.count; i++)
        source_start(engine, &engine->sources[i], &model->sources.items[i]);
    if (engine->background && engine->accumulator.window.plan.last == TICKS_NEVER)
        engine->unchecked_until = -1;
    return shape_of(engine);
}
