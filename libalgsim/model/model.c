/* Questions about a finished model. */
#include "model/model.h"

#include <inttypes.h>
#include <math.h>

void model_free(Model *model) {
    arena_free(&model->arena);
    *model = (Model){0};
}

bool model_same_shape(const Model *a, const Model *b) {
    if (a->centres.count != b->centres.count || a->row_count != b->row_count ||
        a->measures.count != b->measures.count || a->sources.count != b->sources.count)
        return false;
    for (size_t i = 0; i < a->centres.count; i++) {
        const Centre *first = &a->centres.items[i], *second = &b->centres.items[i];
        if (first->declaration != second->declaration ||
            first->visits.count != second->visits.count)
            return false;
        for (size_t v = 0; v < first->visits.count; v++)
            if (first->visits.items[v].class_id != second->visits.items[v].class_id) return false;
    }
    return true;
}

size_t model_member(AlgSim *sim, const Model *model, AlgSimName name, int64_t member, int line) {
    const Declaration *declared = &model->declarations.items[name];
    if (!declared->is_array) return declared->first;
    if (member == ALGSIM_WHOLE)
        FAIL(sim, line, "'%s' é um vetor: falta o índice", "'%s' is an array: the index is missing",
             declared->name);
    if (member < 1 || (uint64_t)member > declared->count)
        FAIL(sim, line, "o índice %" PRId64 " está fora de '%s', que vai de 1 a %zu",
             "the index %" PRId64 " is outside '%s', which runs from 1 to %zu", member,
             declared->name, declared->count);
    return declared->first + (size_t)member - 1;
}

AlgSimName model_class_name(AlgSim *sim, const Model *model, AlgSimName name, int64_t member,
                            int line) {
    if (member == ALGSIM_WHOLE) return name;
    return model->sources.items[model_member(sim, model, name, member, line)].declaration;
}

size_t model_class(const Model *model, AlgSimName name) {
    const Declaration *declared = &model->declarations.items[name];
    return declared->kind == DECLARED_LINE ? declared->first
                                           : model->sources.items[declared->first].first_class;
}

const Visit *centre_visit(const Centre *centre, size_t class_id) {
    const Visit *visits = centre->visits.items;
    size_t count = centre->visits.count;
    if (class_id < count && visits[class_id].class_id == class_id) return &visits[class_id];
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (visits[middle].class_id < class_id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && visits[low].class_id == class_id ? &visits[low] : NULL;
}

double value_number(const Value *value, double fallback) {
    return value ? value->number : fallback;
}

bool value_is_trace(const Value *value) {
    return value && value->kind == VALUE_DISTRIBUTION &&
           value->distribution.kind == ALGSIM_DISTRIBUTION_TRACE;
}

static double schedule_mean(const Schedule *schedule) {
    size_t last = schedule->count - 1;
    if (schedule->lengths[last] == INFINITY) return schedule->levels[last];
    double area = 0, length = 0;
    for (size_t i = 0; i <= last; i++) {
        area += schedule->lengths[i] * schedule->levels[i];
        length += schedule->lengths[i];
    }
    return area / length;
}

double value_mean(const Value *value) {
    switch (value->kind) {
    case VALUE_NUMBER: return value->number;
    case VALUE_EXPRESSION:
    case VALUE_DISTRIBUTION: return distribution_mean(&value->distribution);
    case VALUE_SCHEDULE: return schedule_mean(&value->schedule);
    default: return NAN;
    }
}

double source_rate(const Source *source) {
    if (source->closed) return NAN;
    const Value *rate = source->property[ALGSIM_PROPERTY_RATE],
                *batch = source->property[ALGSIM_PROPERTY_BATCH];
    double arrivals =
        rate ? value_mean(rate) : 1 / value_mean(source->property[ALGSIM_PROPERTY_INTERVAL]);
    return batch ? arrivals * value_mean(batch) : arrivals;
}

bool source_ends(const Source *source) {
    const Value *const *property = source->property;
    if (source->closed) return property[ALGSIM_PROPERTY_SIZE]->number == 0;
    if (source->may_end || value_number(property[ALGSIM_PROPERTY_END], INFINITY) < INFINITY ||
        value_number(property[ALGSIM_PROPERTY_LIMIT], INFINITY) < INFINITY)
        return true;
    if (property[ALGSIM_PROPERTY_INTERVAL])
        return property[ALGSIM_PROPERTY_INTERVAL]->number == INFINITY;
    return property[ALGSIM_PROPERTY_RATE] && value_mean(property[ALGSIM_PROPERTY_RATE]) == 0;
}
