#include "engine/operations/jockeying.h"

#include "engine/operations/dispatch_steps.h"

/* A member's key, with its place in the array in the low bits. */
enum { PLACE_BITS = 20 };
_Static_assert(ALGSIM_MAX_CENTRES < 1 << PLACE_BITS, "every place fits");
#define NOBODY (INT64_MAX / 4)

typedef struct Extremes {
    int64_t longest;  /* troca_de_fila less those present, where somebody can move */
    int64_t shortest; /* those present, where it is open and has room */
} Extremes;

/* A tournament for the least of each key, whose leaves start at `count`. */
typedef struct Jockeying {
    CentreState *members;
    size_t count;
    Extremes *tree;
    bool is_balancing;
} Jockeying;

void jockeying_open(Engine *engine, CentreState *centre) {
    const Declaration *array = &engine->model->declarations.items[centre->spec->declaration];
    Jockeying *lines = NULL;
    for (CentreState *other = centre; !lines && other-- > &engine->centres[array->first];)
        if (other->operations) lines = other->operations->jockeying;
    if (!lines) {
        lines = NEW(&engine->arena, Jockeying);
        *lines = (Jockeying){.members = &engine->centres[array->first],
                             .count = array->count,
                             .tree = NEW_ARRAY(&engine->arena, Extremes, 2 * array->count)};
        for (size_t i = 0; i < 2 * array->count; i++) lines->tree[i] = (Extremes){NOBODY, NOBODY};
    }
    centre->operations->jockeying = lines;
    centre->operations->margin = ticks_min(
        (int64_t)centre->spec->property[ALGSIM_PROPERTY_JOCKEYING]->number, INT64_C(1) << 36);
    centre->features |= FEATURE_JOCKEYING;
    jockeying_update(engine, centre);
}

static bool is_uneven(const Jockeying *lines) {
    return (lines->tree[1].longest >> PLACE_BITS) + (lines->tree[1].shortest >> PLACE_BITS) <= 0;
}

void jockeying_update(Engine *engine, CentreState *centre) {
    const Operations *operations = centre->operations;
    const Jockeying *lines = operations->jockeying;
    int64_t present = centre_seen_present(centre), place = centre - lines->members;
    bool can_give = !link_is_empty(&operations->by_age) &&
                    !customer_of(engine, operations->by_age.previous)->begun;
    bool can_take = !centre_is_full(centre) && centre->allowed > centre->repair.level;
    Extremes least = {can_give ? (operations->margin - present) * (1 << PLACE_BITS) + place
                               : NOBODY,
                      can_take ? present * (1 << PLACE_BITS) + place : NOBODY};
    for (size_t node = lines->count + (size_t)place; node > 1; node /= 2) {
        lines->tree[node] = least;
        least.longest = ticks_min(least.longest, lines->tree[node ^ 1].longest);
        least.shortest = ticks_min(least.shortest, lines->tree[node ^ 1].shortest);
    }
    lines->tree[1] = least;
    if (is_uneven(lines) && !lines->is_balancing) dispatch_review_at(engine, centre, engine->now);
}

/* The visit will be recorded whole at the member where it ends, so the time until now is moved back
 * to the time averages of the member that it leaves. */
static void keep_time_averages(Engine *engine, const Customer *customer,
                               const ClassAtCentre *next) {
    Accumulator *accumulator = &engine->accumulator;
    Slice slice = engine_slice(engine);
    bool is_in_slice = customer->batch == slice.batch && !slice.period;
    double time = (double)(engine->now - customer->arrived) * engine->unit;
    for (int i = 0; i < 4; i++) {
        size_t row = (i < 2 ? customer->visits : next)->recorder.row;
        Sum sum = i % 2 ? SUM_QUEUE_AREA : SUM_PRESENT_AREA;
        double sign = i < 2 ? 1 : -1;
        if (is_in_slice)
            accumulator_add(accumulator, slice, row, sum, sign * time);
        else
            accumulator_add_level(accumulator, row, sum, customer->arrived, engine->now, sign);
    }
}

static void change_line(Engine *engine, CentreState *from, CentreState *to) {
    Customer *customer = customer_of(engine, from->operations->by_age.previous);
    waiting_remove(engine, from, customer);
    from->present--;
    from->impatient -= customer->slot != 0;
    if (from->features & FEATURE_TRACED) customer_trace(engine, TRACE_JOCKEYING, from, customer, 0);

    /* The members of such an array have the same classes. */
    ClassAtCentre *visits = to->classes + (customer->visits - from->classes);
    if (customer->arrived < engine->now) keep_time_averages(engine, customer, visits);
    customer->visits = visits;
    to->present++;
    to->impatient += customer->slot != 0;
    if (to->features & FEATURE_TRACED) customer_trace(engine, TRACE_ARRIVAL, to, customer, 0);
    waiting_add(engine, to, customer);
    operations_dispatch(engine, to);
    centre_announce(engine, from);
    if (from->features & FEATURE_BLOCKS) routing_admit_entrants(engine, from);
}

void jockeying_balance(Engine *engine, CentreState *centre) {
    Jockeying *lines = centre->operations->jockeying;
    lines->is_balancing = true;
    while (is_uneven(lines))
        change_line(engine, &lines->members[lines->tree[1].longest & ((1 << PLACE_BITS) - 1)],
                    &lines->members[lines->tree[1].shortest & ((1 << PLACE_BITS) - 1)]);
    lines->is_balancing = false;
}
