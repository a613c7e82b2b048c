#include "engine/setup.h"

#include "engine/discipline.h"
#include "engine/measures.h"
#include "engine/meter.h"
#include "engine/prefetch.h"
#include "engine/process/launches.h"
#include "engine/process/process.h"
#include "engine/routing.h"
#include "engine/selector.h"
#include "engine/servers.h"
#include "engine/sharing.h"
#include "engine/source.h"
#include "engine/station.h"
#include "engine/supply.h"

#include <math.h>

static const Value *value_for(const Visit *visit, AlgSimProperty property) {
    return property == ALGSIM_PROPERTY_SERVICE ? visit->service : visit->patience;
}

static Supply **supply_for(Lane *lane, AlgSimProperty property) {
    return property == ALGSIM_PROPERTY_SERVICE ? &lane->service : &lane->patience;
}

/* The first visit with the same value as the i-th. `seen` is a hash table of visits plus 1, with
 * two slots for each. */
static size_t first_with_value(const Centre *centre, size_t i, AlgSimProperty property,
                               size_t *seen) {
    const Visit *visits = centre->visits.items;
    const Value *value = value_for(&visits[i], property);
    size_t slots = 2 * centre->visits.count;
    size_t slot = ((uintptr_t)value * UINT64_C(0x9e3779b97f4a7c15) >> 32) % slots;
    while (seen[slot] && value_for(&visits[seen[slot] - 1], property) != value)
        slot = (slot + 1) % slots;
    if (!seen[slot]) seen[slot] = i + 1;
    return seen[slot] - 1;
}

/* One expression is one stream, however many classes it serves. */
static void open_supplies(Engine *engine, Station *station, AlgSimProperty property) {
    const Centre *centre = station->centre;
    size_t *seen =
        station->lane_count > 1 ? NEW_ARRAY(&engine->arena, size_t, 2 * station->lane_count) : NULL;
    for (size_t i = 0; i < station->lane_count; i++) {
        const Visit *visit = &centre->visits.items[i];
        const Value *value = value_for(visit, property);
        if (!value && property == ALGSIM_PROPERTY_PATIENCE) continue;
        size_t first = seen ? first_with_value(centre, i, property, seen) : 0;
        if (first == i) {
            Supply *supply = property == ALGSIM_PROPERTY_SERVICE ? &station->lanes[i].own_service
                                                                 : NEW(&engine->arena, Supply);
            *supply_for(&station->lanes[i], property) = supply;
            supply_init(engine, supply, value, &station->owner, (int)property,
                        value == centre->property[property] ? 0 : 1 + visit->customers);
        }
        *supply_for(&station->lanes[i], property) = *supply_for(&station->lanes[first], property);
    }
}

/* Several filas are a line each, unless the discipline has no line or ranks them itself. */
static void open_lines(Engine *engine, Station *station) {
    AlgSimDiscipline discipline = station->centre->discipline;
    bool by_class = engine->model->single_queue && engine->model->classes.count > 1 &&
                    discipline != ALGSIM_DISCIPLINE_PS &&
                    discipline != ALGSIM_DISCIPLINE_PREEMPTIVE;
    station->line_count = by_class ? engine->model->classes.count : 1;
    station->lines =
        by_class ? NEW_ARRAY(&engine->arena, Line, station->line_count) : &station->line;
    if (by_class) station->features |= FEATURE_ORDERED;
    for (size_t i = 0; i < station->line_count; i++) {
        link_init(&station->lines[i].list);
        station->lines[i].has_one_server = station->centre->servers == 1;
    }
}

static void open_lanes(Engine *engine, Station *station) {
    const Centre *centre = station->centre;
    station->lane_count = centre->visits.count;
    station->lanes = station->lane_count == 1
                         ? &station->lane
                         : NEW_ARRAY(&engine->arena, Lane, station->lane_count);
    for (size_t i = 0; i < station->lane_count; i++) {
        Lane *lane = &station->lanes[i];
        lane->station = station;
        const Visit *visit = &centre->visits.items[i];
        Spread *spreads = engine->sample->spreads;
        lane->book.tally = &engine->unused;
        lane->book.waits = &spreads[visit->row].wait;
        lane->book.responses = &spreads[visit->row].response;
        lane->line = &station->lines[i < station->line_count ? i : station->line_count - 1];
        lane->arrivals.mark = -1;
        station->classes_in_order += visit->customers == i;
    }
    open_supplies(engine, station, ALGSIM_PROPERTY_SERVICE);
    if (centre->has_patience) open_supplies(engine, station, ALGSIM_PROPERTY_PATIENCE);
}

/* A customer that comes straight back keeps its place, which matters only where places are few. */
static bool may_keep_place(const Engine *engine, const Station *station) {
    if (station->centre->capacity == INFINITY) return false;
    LIST_EACH (arrow, station->centre->arrows[ALGSIM_OUTLET_SERVED]) {
        const Target *target = arrow->target;
        if (target->kind == TARGET_SELECTOR ||
            (target->kind == TARGET_CENTRE && target->index == station_index(engine, station)))
            return true;
    }
    return false;
}

static unsigned features_of(const Engine *engine, const Station *station) {
    const Centre *centre = station->centre;
    unsigned features = station->discipline->features;
    if (centre->visits.count > 1) features |= FEATURE_CLASSES;
    if (centre->has_patience) features |= FEATURE_PATIENCE;
    if (centre->property[ALGSIM_PROPERTY_WAIT_TARGET]) features |= FEATURE_TARGET;
    if (centre->can_be_blocked || may_keep_place(engine, station)) features |= FEATURE_HOLDS;
    if (centre->blocks) features |= FEATURE_BLOCKS;
    if (centre->held) features |= FEATURE_HELD;
    if (engine->run->trace) features |= FEATURE_TRACED;
    if (engine->sample->states) features |= FEATURE_STATES;
    return features;
}

static Ticks property_ticks(const Engine *engine, const Centre *centre, AlgSimProperty property) {
    return clock_ticks(engine->scale, value_number(centre->property[property], 0));
}

static void open_station(Engine *engine, Station *station, const Centre *centre) {
    station->centre = centre;
    station->discipline = &disciplines[centre->discipline];
    station->features = features_of(engine, station);
    station->capacity = centre->capacity < INFINITY ? (int64_t)centre->capacity : INT64_MAX;
    station->owner = (Owner){centre->declaration, centre->member, station};
    station->way = routing_way_of(engine, &centre->arrows[ALGSIM_OUTLET_SERVED], &station->own_way);
    station->lets_go_at_once = !centre->on_leaving && !(station->features & FEATURE_HOLDS);
    station->wait_target = property_ticks(engine, centre, ALGSIM_PROPERTY_WAIT_TARGET);
    if (station->features & FEATURE_SLICED) {
        /* Halved limits, so that a slice with its switch is still a duration. */
        Ticks quantum = property_ticks(engine, centre, ALGSIM_PROPERTY_QUANTUM),
              change = property_ticks(engine, centre, ALGSIM_PROPERTY_SWITCH);
        station->quantum = quantum < TICKS_FAR / 2 ? quantum : TICKS_FAR / 2;
        station->switch_time = change < TICKS_FAR / 2 ? change : TICKS_FAR / 2;
    }
    station->arrivals.mark = -1;
    link_init(&station->resumed);
    link_init(&station->leavers);
    link_init(&station->entrants);
    open_lines(engine, station);
    open_lanes(engine, station);
    servers_init(engine, station);
    if (station->features & FEATURE_SHARED) sharing_init(engine, station);
}

static void open_spans(Engine *engine) {
    Span *span = engine->spans =
        arena_raw(&engine->arena, engine->model->declarations.count, sizeof(Span));
    LIST_EACH (declared, engine->model->declarations)
        *span++ = (Span){declared->is_array ? 1 : (uint64_t)ALGSIM_WHOLE, declared->count,
                         declared->first};
}

static Shape shape_of(const Engine *engine) {
    const Model *model = engine->model;
    bool is_one_queue = engine->trips_are_visits && model->sources.count == 1 &&
                        engine->inlets->is_simple && !model->calls_program && !engine->processes &&
                        !engine->stations->features;
    return is_one_queue ? SHAPE_ONE_QUEUE : SHAPE_ANY;
}

Shape setup_replication(Engine *engine) {
    const Model *model = engine->model;
    Arena *arena = &engine->arena;
    engine->plan = window_plan(engine->sim, engine->run, engine->sample);
    engine->scale = engine->plan.scale;
    engine->unit = 1 / engine->scale;
    engine->customer_size =
        sizeof(Customer) +
        (model->attribute_names.count + (engine->run->trace != NULL)) * sizeof(double);
    engine->trips_are_visits = model->trips_are_visits;
    engine->outgrows_cache = model->centres.count > MOST_CENTRES_IN_CACHE;
    link_init(&engine->ready);
    open_spans(engine);
    measures_init(engine);
    engine->flows = NEW_ARRAY(arena, Flow, model->classes.count);
    for (size_t i = 0; i < model->classes.count; i++)
        engine->flows[i].book =
            (Book){.tally = &engine->unused,
                   .responses = &engine->sample->spreads[model->classes.items[i].row].response};
    engine->choosers = selectors_open(engine->simd, arena, engine->run);
    engine->stations = NEW_ARRAY(arena, Station, model->centres.count);
    for (size_t i = 0; i < model->centres.count; i++)
        open_station(engine, &engine->stations[i], &model->centres.items[i]);
    LIST_EACH (selector, model->selectors)
        if ((*selector)->selector == ALGSIM_SELECTOR_SHORTEST)
            selector_watch_members(engine, &engine->choosers[(*selector)->index], *selector);
    for (size_t i = 0; i < model->centres.count; i++) station_choose_steps(&engine->stations[i]);
    meter_init(engine);

    /* From here on the program's own code may run. */
    process_init_all(engine);
    launches_activate(engine);
    for (size_t i = 0; i < model->centres.count; i++) servers_start(engine, &engine->stations[i]);
    engine->inlets = NEW_ARRAY(arena, Inlet, model->sources.count);
    for (size_t i = 0; i < model->sources.count; i++)
        source_start(engine, &engine->inlets[i], &model->sources.items[i]);
    if (engine->background && engine->plan.last == TICKS_NEVER) engine->calm_until = -1;
    return shape_of(engine);
}
